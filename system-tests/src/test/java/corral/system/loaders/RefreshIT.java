package corral.system.loaders;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Load;
import corral.system.harness.Redis;
import corral.system.harness.Row;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code refresh} reloads a hot entry once, before it expires, while readers keep the old value.
 */
class RefreshIT {
  private static final Redis REDIS = Shared.SINGLE.redis();

  /** With a first load of a quarter of this, a refresh is due for the last half of it. */
  private static final int TTL_MILLIS = 6000;

  @AutoClose
  private static final Fleet FLEET =
      Fleet.of(
          2,
          Jvm.with(Client.BOTH)
              .agent(
                  "defaults.jitter = 0%",
                  Rules.catalog("inline", "refresh = inline"),
                  Rules.catalog("background", "refresh = background")));

  /** One entry, under one rule, on one client. */
  private record Case(Service shop, String rule, String site, Row row) {
    String key() {
      return rule + ":" + row.id();
    }

    /** How many callers a refresh keeps busy. */
    int busy() {
      return rule.equals("inline") ? 1 : 0;
    }

    void fillSlowly(App app) {
      Call call = app.start(site, row.hold().set("old").id());
      Load load = row.awaitLoad();
      REDIS.outlast(Duration.ofMillis(TTL_MILLIS / 4));
      load.answer();
      assertThat(call.result()).isEqualTo("old");
      row.set("new");
    }

    void awaitDue() {
      Await.until("the entry grow old", () -> REDIS.client().pttl(key()) < TTL_MILLIS / 2 - 100);
    }

    /** Sends readers, who all get the old value but for one that reloads inline. */
    Herd readDuringRefresh(int loads) {
      Herd herd = shop.herd(3, site, row.id());
      row.awaitLoads(loads);
      // However slow the machine, the entry does not expire in the midst of the test.
      assertThat(REDIS.client().pexpire(key(), 600_000)).as("not yet expired").isOne();
      Await.until("the readers return", () -> herd.done() == 6 - busy());
      assertThat(herd.calls().stream().filter(Call::isDone).map(Call::result)).containsOnly("old");
      return herd;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"find", "findThenExpire"})
  void hotKey_thatBothJvmsHaveFilled_isReloadedOnce(String site) {
    inEveryCase(
        site,
        hot -> {
          hot.fillSlowly(hot.shop.second());
          REDIS.client().del(hot.key());
          hot.fillSlowly(hot.shop.first());
          hot.awaitDue();
          Herd herd = hot.readDuringRefresh(3);
          hot.row.release();
          assertThat(herd.results()).filteredOn("new"::equals).hasSize(hot.busy());
          Await.until("the new value", () -> "new".equals(REDIS.client().get(hot.key())));
          assertThat(hot.row.loads()).isEqualTo(3);
        });
  }

  @Test
  void refresh_fails_harmsOnlyItsOwnCallerAndIsNotRetried() {
    inEveryCase(
        "find",
        hot -> {
          hot.fillSlowly(hot.shop.first());
          hot.awaitDue();
          Herd herd = hot.readDuringRefresh(2);
          hot.row.awaitLoad().fail();
          hot.row.release();
          assertThat(herd.calls()).filteredOn(Call::failed).hasSize(hot.busy());
          for (int i = 0; i < 10; i++) {
            REDIS.client().pexpire(hot.key(), TTL_MILLIS / 2);
            assertThat(hot.shop.first().call("find", hot.row.id())).isEqualTo("old");
          }
          assertThat(hot.row.loads()).isEqualTo(2);
        });
  }

  @Test
  void refresh_entryDeletedMeanwhile_leavesNoStaleValue() {
    inEveryCase(
        "find",
        hot -> {
          hot.fillSlowly(hot.shop.first());
          hot.awaitDue();
          Herd herd = hot.readDuringRefresh(2);
          hot.shop.second().call("evict", hot.row.set("newest").id());
          hot.row.release();
          assertThat(herd.results()).doesNotContain("newest");
          REDIS.outlast(Duration.ofMillis(500));
          assertThat(REDIS.client().get(hot.key())).isNull();
        });
  }

  @Test
  void unreadKey_isLeftToExpire() {
    inEveryCase(
        "find",
        1000,
        cold -> {
          String key = cold.key();
          cold.shop.first().call("find", cold.row.id());
          Await.until("the entry expire", () -> !REDIS.client().exists(key));
          assertThat(cold.row.loads()).isOne();
        });
  }

  private static void inEveryCase(String site, Consumer<Case> test) {
    inEveryCase(site, TTL_MILLIS, test);
  }

  /** Side by side, since each spends its time waiting for an entry to grow old. */
  private static void inEveryCase(String site, int ttlMillis, Consumer<Case> test) {
    List<Case> cases = new ArrayList<>();
    for (Client client : Client.values()) {
      for (String rule : List.of("inline", "background")) {
        cases.add(new Case(client.catalog(FLEET, rule, ttlMillis), rule, site, Database.row()));
      }
    }
    cases.stream()
        .map(
            each ->
                CompletableFuture.runAsync(
                    () -> test.accept(each), work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);
    cases.forEach(each -> each.shop.close());
  }
}
