package corral.system.faults;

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
import corral.system.harness.RedisServer;
import corral.system.harness.Row;
import corral.system.harness.Service;
import host.shop.JedisShop;
import host.shop.LettuceShop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.params.ClientKillParams;

/** Harms real servers under two JVMs, each with shops on Jedis and on Lettuce. */
class RedisFaultsIT {
  private static final Libraries CLIENTS = Libraries.JEDIS.and(Libraries.LETTUCE);
  private static final String SITES = "host.shop.Shop#find, host.faults.FutureShop#find";
  private static final String NO_ERRORS = "";
  private static final String LOST_CONNECTION =
      "redis.clients.jedis.exceptions.JedisConnectionException: .*"
          + "|(io.lettuce.core.RedisException: )?java.(net.Socket|io.IO)Exception: .*";

  /** Longer than Corral waits for any reply. */
  private static final Duration STALL = Duration.ofMillis(2500);

  @AutoClose
  private static final Fleet FLEET =
      Fleet.of(
          2,
          Jvm.with(CLIENTS)
              .agent(
                  "rule.exposed.keys = book:" + Drill.EXPOSED + "*",
                  "rule.exposed.site = " + SITES,
                  // A waiter who is never told of the fill gets out as it would from any late
                  // flight.
                  "rule.exposed.late-after = auto",
                  "rule.books.keys = book:*",
                  "rule.books.site = " + SITES));

  @AutoClose private static final Jvm NO_AGENT = Jvm.with(CLIENTS).start();

  @Test
  void server_restarts_onlyConnectionErrors() {
    try (Drill drill = new Drill(FLEET, Deployments.single())) {
      drill.underLoad(
          LOST_CONNECTION,
          crowd -> {
            drill.redis.server().close();
            drill.redis.server().start();
          });
      drill.awaitProtection();
    }
  }

  @Test
  void connections_dropped_onlyConnectionErrors() {
    try (Drill drill = new Drill(FLEET, Deployments.single())) {
      ClientKillParams everyone = new ClientKillParams().type(ClientType.NORMAL);
      drill.underLoad(
          LOST_CONNECTION,
          crowd -> {
            for (int i = 0; i < 3; i++) {
              drill.redis.server().ask(jedis -> jedis.clientKill(everyone));
              crowd.awaitRound();
            }
          });
      drill.awaitProtection();
    }
  }

  @Test
  void server_stalls_noErrors() {
    try (Drill drill = new Drill(FLEET, Deployments.single())) {
      drill.underLoad(
          NO_ERRORS,
          crowd -> {
            drill.redis.server().process().pause();
            LockSupport.parkNanos(STALL.toNanos());
            drill.redis.server().process().resume();
          });
      drill.awaitProtection();
    }
  }

  @Test
  void sentinel_failsOver_onlyConnectionErrors() {
    try (Drill drill = new Drill(FLEET, Deployments.sentinel())) {
      List<RedisServer> servers = drill.redis.servers();
      drill.underLoad(
          LOST_CONNECTION,
          crowd -> {
            Await.until("the failover begin", () -> servers.get(2).ask(RedisFaultsIT::failOver));
            Await.until(
                "the switch", () -> servers.get(2).process().stdout().contains("+switch-master"));
            servers.get(0).close();
          });
      drill.awaitProtection();
      assertThat(servers.get(1).info("cmdstat_eval:calls=")).isPositive();
    }
  }

  @Test
  void slot_migrates_noErrors() {
    try (Drill drill = new Drill(FLEET, Deployments.cluster())) {
      drill.underLoad(
          NO_ERRORS,
          crowd -> {
            Migration migration = Migration.begin(drill.redis, Drill.TAG);
            crowd.awaitRound();
            migration.moveKeys();
            crowd.awaitRound();
            migration.finish();
          });
      drill.awaitProtection();
    }
  }

  @Test
  void slot_migratesDuringAnOvertakenLoad_deleteIsRepeated() {
    try (Drill drill = new Drill(FLEET, Deployments.cluster())) {
      List<Row> rows = List.of(Drill.row().hold(), Drill.row().hold());
      Herd leaders = leadOnBothClients(drill, rows);
      rows.forEach(row -> drill.jedis.second().call("evict", row.id()));

      Migration.begin(drill.redis, Drill.TAG).finish();
      rows.forEach(Row::release);

      assertThat(leaders.results()).containsExactly(rows.get(0).value(), rows.get(1).value());
      for (Row row : rows) {
        Await.until(
            "the stale fill of " + row.id() + " go", () -> !drill.redis.client().exists(row.key()));
      }
    }
  }

  /** While a slot is open, Redis runs no script of which some keys are missing. */
  @Test
  void slot_migratesAcrossADeleteAndAFill_cacheIsAsTheHostLeftIt() {
    try (Drill drill = new Drill(FLEET, Deployments.cluster())) {
      List<Row> rows = List.of(Drill.row().hold(), Drill.row().hold());
      Herd leaders = leadOnBothClients(drill, rows);
      Migration migration = Migration.begin(drill.redis, Drill.TAG);

      rows.forEach(row -> drill.jedis.second().call("evict", row.id()));
      rows.forEach(Row::release);

      assertThat(leaders.results()).containsExactly(rows.get(0).value(), rows.get(1).value());
      rows.forEach(row -> assertThat(drill.redis.client().get(row.key())).isEqualTo(row.value()));
      migration.finish();
      drill.awaitProtection();
    }
  }

  private static Herd leadOnBothClients(Drill drill, List<Row> rows) {
    Call onJedis = drill.jedis.first().start("find", rows.get(0).id());
    Call onLettuce = drill.lettuce.first().start("find", rows.get(1).id());
    rows.forEach(row -> row.awaitLoads(1));
    return new Herd(List.of(onJedis, onLettuce));
  }

  @Test
  void memory_fullWithEviction_noErrors() {
    String[] tight = {"maxmemory 8mb", "maxmemory-policy volatile-ttl"};
    try (Drill drill = new Drill(FLEET, Deployments.single(tight))) {
      String ballast = "x".repeat(50_000);
      drill.underLoad(
          NO_ERRORS,
          crowd -> {
            // Corral's keys have the shortest TTLs, so they are the first to be evicted.
            for (int i = 0; i < 300; i++) {
              drill.redis.client().setex("ballast:" + i, 100_000, ballast);
            }
          });
      assertThat(drill.redis.server().info("evicted_keys:")).isPositive();
      drill.redis.client().flushAll();
      drill.awaitProtection();
    }
  }

  @Test
  void memory_fullWithNoEviction_writesFailAsWithNoAgent() {
    try (Drill drill = new Drill(FLEET, Deployments.single())) {
      drill.underLoad(
          "\\S+: OOM command not allowed when used memory > 'maxmemory'.",
          crowd -> drill.redis.server().ask(jedis -> jedis.configSet("maxmemory", "1")));
      assertAsWithNoAgent(drill);
      drill.redis.server().ask(jedis -> jedis.configSet("maxmemory", "0"));
      drill.awaitProtection();
    }
  }

  @Test
  void server_becomesReadOnly_writesFailAsWithNoAgent() {
    try (Drill drill = new Drill(FLEET, Deployments.single());
        RedisServer primary = new RedisServer()) {
      drill.underLoad(
          "\\S+: (READONLY You can't write against a read only replica.|LOADING .*)",
          crowd -> drill.redis.server().ask(jedis -> jedis.replicaof("127.0.0.1", primary.port())));
      Await.until(
          "the replica follow",
          () -> drill.redis.server().ask(Jedis::info).contains("master_link_status:up"));
      assertAsWithNoAgent(drill);
      drill.redis.server().ask(Jedis::replicaofNoOne);
      drill.awaitProtection();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"-@scripting", "resetkeys ~book:*"})
  void leases_refused_eachJvmCoalescesOnItsOwn(String rules) {
    try (Drill drill = new Drill(FLEET, Deployments.user("~* +@all"))) {
      RedisServer server = drill.redis.server();
      drill.underLoad(
          NO_ERRORS, crowd -> server.ask(jedis -> jedis.aclSetUser("shop", rules.split(" "))));
      for (Service service : drill.services()) {
        assertThat(loadsOfAHerd(service)).isEqualTo(2);
      }
      assertThat(FLEET.jvms().get(0).logLines("refused a lease", ":" + server.port())).hasSize(1);
      server.ask(jedis -> jedis.aclSetUser("shop", "resetkeys", "~*", "+@all"));
      drill.awaitProtection();
    }
  }

  /** A plain claim needs no hash, so a JVM is on its own only for a while after each refusal. */
  @Test
  void hashCommands_refused_costAtMostALoadInEachJvm() {
    try (Drill drill = new Drill(FLEET, Deployments.user("~* +@all"))) {
      RedisServer server = drill.redis.server();
      drill.underLoad(NO_ERRORS, crowd -> server.ask(jedis -> jedis.aclSetUser("shop", "-@hash")));
      for (Service service : drill.services()) {
        assertThat(loadsOfAHerd(service)).isBetween(1, 2);
      }
      server.ask(jedis -> jedis.aclSetUser("shop", "+@all"));
      drill.awaitProtection();
    }
  }

  @Test
  void maxclients_reached_noErrors() {
    try (Drill drill = new Drill(FLEET, Deployments.single(), "pool=1");
        Jedis admin = drill.redis.server().connect()) {
      // Each host has its one connection by now, and the server will accept no other.
      admin.configSet("maxclients", "1");
      Crowd crowd = new Crowd(drill.shops(), List.of(Drill.row(), Drill.row()));
      Row row = Drill.row().hold();
      Herd herd = drill.jedis.herd(4, "find", row.id());
      try {
        Await.until(
            "a connection refused", () -> !admin.info("stats").contains("rejected_connections:0"));
        crowd.awaitRound();
      } finally {
        crowd.dismiss();
        row.release();
      }
      assertThat(herd.results()).containsOnly(row.value());
      assertThat(crowd.stop()).isEmpty();
      admin.configSet("maxclients", "1000");
      drill.awaitProtection();
    }
  }

  private static void assertAsWithNoAgent(Drill drill) {
    try (App jedis = NO_AGENT.open(JedisShop.class, drill.redis);
        App lettuce = NO_AGENT.open(LettuceShop.class, drill.redis)) {
      assertThat(tour(drill.jedis.first())).isEqualTo(tour(jedis));
      assertThat(tour(drill.lettuce.first())).isEqualTo(tour(lettuce));
    }
  }

  /** A miss that is filled, a miss that is not, a write and a delete. */
  private static List<String> tour(App shop) {
    Call fill = shop.start("find", Database.row().id());
    assertThat(fill.failed()).as("the fill failed").isTrue();
    return List.of(
        fill.outcome(),
        String.valueOf(shop.call("find", Database.row().set(null).id())),
        shop.start("save", "any", "title").outcome(),
        String.valueOf(shop.start("evict", "any").outcome()));
  }

  private static boolean failOver(Jedis sentinel) {
    try {
      return sentinel.sentinelFailover(Deployments.PRIMARY).equals("OK");
    } catch (JedisDataException replicaNotYetKnown) {
      return false;
    }
  }

  private static int loadsOfAHerd(Service service) {
    Row row = Drill.row().hold();
    Herd herd = service.herd(3, "find", row.id());
    Await.until("the herd gather", () -> row.loads() + FLEET.parked() >= herd.calls().size());
    row.release();
    assertThat(herd.results()).containsOnly(row.value());
    return row.loads();
  }
}
