package corral.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Launch;
import corral.system.harness.Libraries;
import corral.system.harness.Load;
import corral.system.harness.Redis;
import corral.system.harness.Row;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import host.faults.OddShop;
import host.shop.HoldingShop;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaders who let their waiters down. Only the rule "brief" has a wait that can run out. */
class LeaderFaultsIT {
  private static final String SITE = "host.faults.OddShop#";
  private static final Launch LAUNCH =
      Jvm.with(Libraries.JEDIS.and(Libraries.LETTUCE))
          .agent(
              "rule.books.keys = book:1*",
              "rule.books.site = %sinterruptible, %sneverWriting, host.shop.HoldingShop#find"
                  .formatted(SITE, SITE),
              "rule.brief.keys = book:brief*",
              "rule.brief.site = %sinterruptible, %sgreedy".formatted(SITE, SITE),
              "rule.brief.max-wait = 500ms");

  @AutoClose private static final Fleet FLEET = Fleet.of(2, LAUNCH);

  private final Redis redis = Shared.SINGLE.redis();
  private final Row row = Database.row().hold();

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void leader_killed_oneWaiterTakesOver(String client) {
    try (Service shops = open(client)) {
      Herd herd;
      try (Jvm doomed = LAUNCH.start()) {
        doomed.open(OddShop.class, redis, "client=" + client).start("interruptible", row.id());
        row.awaitLoads(1);
        herd = shops.herd(3, "interruptible", row.id());
        shops.awaitParked(6);
      }
      row.awaitLoads(2);
      shops.awaitParked(5);
      row.release();

      assertThat(herd.results()).containsOnly(row.value());
      assertThat(row.loads()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"Jedis, true", "Jedis, false", "Lettuce, true", "Lettuce, false"})
  void leader_pausedPastItsLease_neverEndsItsSuccessors(String client, boolean fills) {
    try (Service shops = open(client)) {
      Call leader = shops.first().start("interruptible", row.id());
      Load first = row.awaitLoad();
      Herd herd = shops.second().herd(3, "interruptible", row.id());
      shops.second().jvm().awaitParked(3);
      shops.first().jvm().process().pause();
      String successor;
      try {
        row.awaitLoads(2);
        successor = holder();
      } finally {
        shops.first().jvm().process().resume();
      }
      if (fills) {
        first.answer();
      } else {
        first.fail();
      }
      assertThat(leader.failed()).isEqualTo(!fills);
      redis.outlast(Duration.ofMillis(200));

      assertThat(holder()).isNotNull().isEqualTo(successor);
      row.release();
      assertThat(herd.results()).containsOnly(row.value());
      assertThat(row.loads()).isEqualTo(2);
      assertThat(redis.client().get(row.key())).isEqualTo(row.value());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void leader_interrupted_failsAloneAndOneWaiterTakesOver(String client) {
    try (Service shops = open(client)) {
      Call leader = shops.first().start("interruptible", row.id());
      row.awaitLoads(1);
      Herd herd = shops.herd(3, "interruptible", row.id());
      shops.awaitParked(6);
      leader.interrupt();
      assertThat(leader.outcome()).isEqualTo(InterruptedException.class.getName());
      row.awaitLoads(2);
      shops.awaitParked(5);
      row.release();

      assertThat(herd.results()).containsOnly(row.value());
      assertThat(row.loads()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void waiter_interrupted_stopsWaitingAndStaysInterrupted(String client) {
    try (Service shops = open(client)) {
      Call leader = shops.first().start("interruptible", row.id());
      row.awaitLoads(1);
      Herd herd = shops.herd(2, "interruptible", row.id());
      shops.awaitParked(4);
      for (Call waiter : herd.calls().subList(0, 2)) {
        waiter.interrupt();
        // Thrown by the host's own wait for its query.
        assertThat(waiter.outcome()).isEqualTo(InterruptedException.class.getName());
      }
      row.awaitLoads(3);
      shops.awaitParked(2);
      row.release();

      assertThat(herd.calls().subList(2, 4)).extracting(Call::result).containsOnly(row.value());
      assertThat(leader.result()).isEqualTo(row.value());
      assertThat(row.loads()).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void leader_hangs_waitersLoadAfterMaxWait(String client) {
    try (Service shops = open(client)) {
      Row brief = briefRow().hold();
      Call leader = shops.first().start("interruptible", brief.id());
      Load hung = brief.awaitLoad();
      Herd herd = shops.herd(2, "interruptible", brief.id());
      List.of(brief.awaitLoad(), brief.awaitLoad(), brief.awaitLoad(), brief.awaitLoad())
          .forEach(Load::answer);

      assertThat(herd.results()).containsOnly(brief.value());
      assertThat(leader.isDone()).isFalse();
      hung.answer();
      assertThat(leader.result()).isEqualTo(brief.value());
    }
  }

  @ParameterizedTest
  @CsvSource({"Jedis, title", "Jedis,", "Lettuce, title", "Lettuce,"})
  void leader_neverWrites_waitersGoTogether(String client, String value) {
    try (Service shops = open(client)) {
      shops.first().start("neverWriting", row.set(value).id());
      Load first = row.awaitLoad();
      Herd herd = shops.herd(3, "neverWriting", row.id());
      shops.awaitParked(6);
      first.answer();
      row.awaitLoads(7);
      row.release();

      assertThat(herd.results()).containsOnly(value);
    }
  }

  @Test
  void leader_needsWhatWaitersHold_siteStopsWaiting() {
    try (Service shops = open("Jedis")) {
      Jvm jvm = shops.first().jvm();
      Await.until(
          "the site stop waiting",
          () -> {
            Row brief = briefRow().hold();
            Herd pair = shops.first().herd(2, "greedy", brief.id());
            Await.until("both callers", () -> brief.loads() + jvm.parked() >= 2);
            brief.release();
            assertThat(pair.results()).containsOnly(brief.value());
            return !jvm.logLines("greedy", "stopped waiting").isEmpty();
          });
    }
  }

  @Test
  void leader_needsAPooledConnectionThatWaitersHold_getsOne() {
    try (Service shops = FLEET.open(HoldingShop.class, redis);
        Service borrowers = FLEET.open(OddShop.class, redis, "client=Jedis", "pool=1")) {
      borrowers.assertOneLoad(10, "interruptible");
      shops.assertOneLoad(20, "find");
      App shop = shops.first();
      Await.until("the pool's limit restored", () -> shop.call("poolLimit").equals("8"));
    }
  }

  private Service open(String client) {
    return FLEET.open(OddShop.class, redis, "client=" + client);
  }

  private String holder() {
    return redis.client().hget("corral:{" + row.key() + "}", "c");
  }

  private static Row briefRow() {
    return Database.row("brief" + Database.row().id()).set("title");
  }
}
