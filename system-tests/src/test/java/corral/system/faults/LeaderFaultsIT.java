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
import host.bench.Bench;
import host.faults.OddShop;
import host.shop.HoldingShop;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Leaders who let their waiters down. Only under the rules "late" and "auto" does a flight become
 * late, and only under "brief" can a wait run out.
 */
class LeaderFaultsIT {
  private static final String SITE = "host.faults.OddShop#";
  private static final int WAITERS = 6;

  /** As the rule "late" has it, and as "auto" has until three of its flights have been filled. */
  private static final Duration LATE_AFTER = Duration.ofSeconds(1);

  private static final Launch LAUNCH =
      Jvm.with(Libraries.JEDIS.and(Libraries.LETTUCE))
          .agent(
              "rule.books.keys = book:1*",
              "rule.books.site = %sinterruptible, %sneverWriting, host.shop.HoldingShop#find"
                  .formatted(SITE, SITE),
              "rule.late.keys = book:late*",
              "rule.late.site = %sinterruptible, %sgreedy, host.bench.Bench#through"
                  .formatted(SITE, SITE),
              "rule.late.late-after = 1s",
              "rule.auto.keys = book:auto*",
              "rule.auto.site = %sinterruptible".formatted(SITE),
              "rule.auto.late-after = auto",
              "rule.brief.keys = book:brief*",
              "rule.brief.site = %sinterruptible, %sgreedy".formatted(SITE, SITE),
              "rule.brief.max-wait = 500ms");

  @AutoClose private static final Fleet FLEET = Fleet.of(2, LAUNCH);

  private final Redis redis = Shared.SINGLE.redis();
  private final Row row = Database.row().hold();

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void leader_killed_isJoinedByOneMore(String client) {
    try (Service shops = open(client)) {
      Row late = rowOf("late").hold();
      try (Jvm doomed = LAUNCH.start()) {
        doomed.open(OddShop.class, redis, "client=" + client).start("interruptible", late.id());
        late.awaitLoads(1);
      }

      assertJoinedByOneMore(shops, late);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void leader_hangs_isJoinedByOneMore(String client) {
    try (Service shops = open(client)) {
      Row late = rowOf("auto").hold();
      Call leader = shops.first().start("interruptible", late.id());

      assertJoinedByOneMore(shops, late);

      assertThat(leader.isDone()).isFalse();
      late.release();
      assertThat(leader.result()).isEqualTo(late.value());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Jedis", "Lettuce"})
  void leader_late_isJoinedByTheWaiterWhoCameAnotherWay(String client) {
    try (App bench = FLEET.jvms().get(0).open(Bench.class, redis, "client=" + client)) {
      Await.until("the waiters gather before the flight is late", () -> pickAmongTwoPaths(bench));
    }
  }

  /** False if one was picked before all had come. */
  private static boolean pickAmongTwoPaths(App bench) {
    Row late = rowOf("late").hold();
    Row otherWay = Database.row();
    String read = "GET " + late.key();
    String fill = "LOAD %s; SET " + late.key() + " $";
    Call leader = bench.start("through", read, fill.replace("%s", late.id()));
    Load stuck = late.awaitLoad();
    Herd sameWay = bench.herd(2, "through", read, fill.replace("%s", late.id()));
    Await.until("two wait", () -> bench.jvm().parked() + late.loads() >= 3);
    Call last = bench.start("after", "PING", read, fill.replace("%s", otherWay.id()));
    Await.until("three wait", () -> bench.jvm().parked() + late.loads() + otherWay.loads() >= 4);
    boolean gathered = late.loads() == 1;

    late.releaseAllBut(stuck);
    String outcome = last.result();
    sameWay.results();
    stuck.answer();
    leader.result();

    if (gathered) {
      assertThat(outcome).isEqualTo(Bench.LOADED);
    }
    return gathered;
  }

  @ParameterizedTest
  @CsvSource({"Jedis, true", "Jedis, false", "Lettuce, true", "Lettuce, false"})
  void leader_pausedUntilLate_endsTheFlightOnlyByAFill(String client, boolean fills) {
    try (Service shops = open(client)) {
      Row late = rowOf("late").hold();
      Call leader = shops.first().start("interruptible", late.id());
      Load first = late.awaitLoad();
      long began = System.nanoTime();
      shops.first().jvm().process().pause();
      Herd herd = shops.second().herd(WAITERS, "interruptible", late.id());
      try {
        awaitOneMore(late, shops.second().jvm()::parked);
      } finally {
        shops.first().jvm().process().resume();
      }

      if (fills) {
        first.answer();
        Await.until("the waiters return", () -> herd.done() + late.loads() - 1 == WAITERS);
      } else {
        first.fail();
        assertThat(leader.failed()).isTrue();
        redis.outlast(Duration.ofMillis(200));
        assertThat(redis.records(late.key()).isLeased()).isTrue();
      }

      late.release();
      assertThat(herd.results()).containsOnly(late.value());
      assertOneMoreForEachDoubling(late, began);
      assertThat(redis.client().get(late.key())).isEqualTo(late.value());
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
  void waiters_pastMaxWait_loadForThemselves(String client) {
    try (Service shops = open(client)) {
      Row brief = rowOf("brief").hold();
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
  void leader_needsWhatWaitersHold_getsItOnceTheFlightIsLate() {
    try (Service shops = open("Jedis")) {
      Row late = rowOf("late").hold();
      Herd pair = shops.first().herd(2, "greedy", late.id());
      Await.until("both callers", () -> late.loads() + shops.first().jvm().parked() >= 2);

      late.release();

      assertThat(pair.results()).containsOnly(late.value());
      assertThat(late.loads()).isEqualTo(2);
    }
  }

  @Test
  void waits_wastedFlightAfterFlight_siteStopsWaiting() {
    try (Service shops = open("Jedis")) {
      Jvm jvm = shops.first().jvm();
      Await.until(
          "the site stop waiting",
          () -> {
            Row brief = rowOf("brief").hold();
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

  /** The row's first load is held, and stays so. */
  private static void assertJoinedByOneMore(Service shops, Row late) {
    Load stuck = late.awaitLoad();
    long began = System.nanoTime();
    Herd herd = shops.herd(WAITERS / 2, "interruptible", late.id());
    awaitOneMore(late, () -> FLEET.parked());

    late.releaseAllBut(stuck);

    assertThat(herd.results()).containsOnly(late.value());
    assertOneMoreForEachDoubling(late, began);
  }

  private static void awaitOneMore(Row late, IntSupplier parked) {
    late.awaitLoads(2);
    Await.until("the others wait", () -> late.loads() - 1 + parked.getAsInt() >= WAITERS);
  }

  /** The longer a busy machine has made the waiters wait, the more of them may have loaded. */
  private static void assertOneMoreForEachDoubling(Row late, long began) {
    long periods = (System.nanoTime() - began) / LATE_AFTER.toNanos();
    int doublings = Long.SIZE - 1 - Long.numberOfLeadingZeros(periods + 1);
    assertThat(late.loads()).isBetween(2, 2 + doublings);
  }

  private static Row rowOf(String rule) {
    return Database.row(rule + Database.row().id()).set("title");
  }
}
