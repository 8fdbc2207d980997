package corral.system.core;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Deployments;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Libraries;
import corral.system.harness.Redis;
import corral.system.harness.Row;
import corral.system.harness.Service;
import host.shop.HoldingShop;
import host.shop.JedisShop;
import host.shop.TenantShop;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many more waiters than a Jedis pool has connections. */
class PoolIT {
  private static final int POOL = 8;
  private static final int CALLERS = 80;

  @AutoClose private static final Redis REDIS = Deployments.single();

  @AutoClose
  private static final Fleet FLEET =
      Fleet.of(
          1,
          Jvm.with(Libraries.JEDIS)
              .freshThreads()
              .agent(
                  "rule.books.keys = book:*",
                  "rule.books.site = host.shop.Shop#find, host.shop.HoldingShop#find",
                  "rule.pages.keys = page:*",
                  "rule.pages.site = host.shop.TenantShop#find"));

  @ParameterizedTest
  @ValueSource(classes = {JedisShop.class, HoldingShop.class})
  void waiters_neitherDrainThePoolNorOpenAConnectionEach(Class<?> host) {
    try (Service shop = FLEET.open(host, REDIS)) {
      long before = REDIS.server().info("total_connections_received:");
      Row row = Database.row().hold();
      Row other = Database.row();

      Herd herd = shop.herd(CALLERS, "find", row.id());
      shop.awaitParked(CALLERS - 1);

      assertThat(shop.first().call("find", other.id())).isEqualTo(other.value());
      row.release();
      assertThat(herd.results()).containsOnly(row.value());
      assertThat(row.loads()).isEqualTo(1);
      assertThat(REDIS.server().info("total_connections_received:") - before)
          .isLessThanOrEqualTo(4 * POOL);
    }
  }

  @Test
  void pool_afterAHerd_hasItsOwnLimitAgain() {
    try (Service shop = FLEET.open(HoldingShop.class, REDIS)) {
      shop.assertOneLoad(CALLERS, "find");

      Await.until(
          "the limit restored", () -> shop.first().call("poolLimit").equals(String.valueOf(POOL)));
    }
  }

  /** Whatever it is raised to, a limit that the host sets is the host's own from then on. */
  @ParameterizedTest
  @ValueSource(ints = {-3, 0, 5})
  void limit_setByTheHostDuringAHerd_isTheOneThatStays(int aboveTheRaised) {
    try (Service shop = FLEET.open(HoldingShop.class, REDIS)) {
      App app = shop.first();
      Row row = Database.row().hold();
      Herd herd = gatherAtTheGate(app, row);
      String limit = String.valueOf(POOL + 1 + aboveTheRaised);

      app.call("setPoolLimit", limit);
      row.release();

      assertThat(herd.results()).containsOnly(row.value());
      assertThat(row.loads()).isEqualTo(1);
      assertThat(app.call("poolLimit")).isEqualTo(limit);
    }
  }

  /** Those at the gate have not read yet, so a hit is not hidden from them. */
  @Test
  void herd_heldAtTheGateAfterADelete_isRepaidByTheLastWhoMissed() {
    try (Service shop = FLEET.open(HoldingShop.class, REDIS);
        Service writer = FLEET.open(JedisShop.class, REDIS)) {
      Row row = Database.row().set("old").hold();
      writer.first().call("evict", row.id());
      Herd herd = gatherAtTheGate(shop.first(), row);

      row.set("new").release();

      assertThat(herd.results()).startsWith("old", "new");
      assertThat(row.loads()).isEqualTo(2);
      assertThat(REDIS.client().get(row.key())).isEqualTo("new");
    }
  }

  /** Its arguments are those of the herd, though its key is another. */
  @Test
  void caller_whoHasJustChangedItsKey_isNotHeldAtAnotherTenantsGate() {
    try (Service shop = FLEET.open(TenantShop.class, REDIS)) {
      Row busy = Database.row().hold();
      Row own = Database.row();
      Call leader = shop.first().start("view", busy.id());
      busy.awaitLoads(1);
      Call waiter = shop.first().start("view", busy.id());
      shop.awaitParked(1);

      assertThat(shop.first().call("evictAndView", own.id())).isEqualTo(own.value());

      assertThat(busy.loads()).isEqualTo(1);
      busy.release();
      assertThat(new Herd(List.of(leader, waiter)).results()).containsOnly(busy.value());
    }
  }

  /** A leader, one waiter with a connection, and then three who are held with none. */
  private static Herd gatherAtTheGate(App shop, Row row) {
    List<Call> calls = new ArrayList<>(List.of(shop.start("find", row.id())));
    row.awaitLoads(1);
    while (calls.size() < 5) {
      calls.add(shop.start("find", row.id()));
      shop.jvm().awaitParked(calls.size() - 1);
    }
    assertThat(shop.call("poolLimit")).isEqualTo(String.valueOf(POOL + 1));
    return new Herd(calls);
  }
}
