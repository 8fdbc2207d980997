package corral.system.loaders;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Load;
import corral.system.harness.Row;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With keys and a loader, "not found" and failures are shared, but only with those they fit. */
class NotFoundIT {
  @AutoClose
  private static final Fleet FLEET =
      Fleet.of(2, Jvm.with(Client.BOTH).agent(Rules.catalog("shared")));

  private final Row row = Database.row().set(null).hold();

  @ParameterizedTest
  @EnumSource
  void missingRow_hundredCallersInTwoJvms_costAtMostFourLoads(Client client) {
    try (Service shop = client.catalog(FLEET, "shared")) {
      Herd herd = shop.herd(50, "find", row.id());
      answerSlowly(herd, Load::empty);
      assertThat(herd.results()).containsOnlyNulls();
      assertThat(row.loads()).isBetween(1, 4);
    }
  }

  @ParameterizedTest
  @EnumSource
  void failingSource_hundredCallersInTwoJvms_costAtMostFourLoads(Client client) {
    try (Service shop = client.catalog(FLEET, "shared")) {
      Herd herd = shop.herd(50, "find", row.id());
      answerSlowly(herd, Load::fail);
      assertThat(herd.outcomes())
          .containsOnly("java.lang.IllegalStateException: the database failed");
      assertThat(row.loads()).isBetween(1, 4);
    }
  }

  @ParameterizedTest
  @EnumSource
  void rowInsertedDuringALoad_laterCallersFindIt(Client client) {
    try (Service shop = client.catalog(FLEET, "shared")) {
      Call early = shop.first().start("find", row.id());
      row.awaitLoad();
      Herd late = shop.herd(5, "find", row.set("inserted").id());
      shop.awaitParked(10);
      row.release();
      assertThat(early.result()).isNull();
      assertThat(late.results()).containsOnly("inserted");
    }
  }

  @ParameterizedTest
  @EnumSource
  void rowInsertedDuringTheWaitersSharedLoad_laterCallersFindIt(Client client) {
    try (Service shop = client.catalog(FLEET, "shared")) {
      Herd early = shop.first().herd(5, "find", row.id());
      shop.awaitParked(4);
      row.awaitLoad().empty();
      row.awaitLoad();
      Call late = shop.first().start("find", row.set("inserted").id());
      Await.until("the late caller wait or load", () -> row.loads() + parked() == 6);
      row.release();
      assertThat(late.result()).isEqualTo("inserted");
      assertThat(early.results()).containsNull();
    }
  }

  @ParameterizedTest
  @EnumSource
  void equalArguments_differentEntries_areKeptApart(Client client) {
    try (Service shop = client.catalog(FLEET, "shared")) {
      Herd first = shop.first().herd(3, "findForTenant", "a", row.set("a's").id());
      row.awaitLoad();
      Herd second = shop.first().herd(3, "findForTenant", "b", row.set("b's").id());
      row.awaitLoad();
      Herd noMiss = shop.first().herd(2, "load", row.set("direct").id());
      row.awaitLoads(4);
      row.release();
      assertThat(first.results()).containsOnly("a's");
      assertThat(second.results()).containsOnly("b's");
      assertThat(noMiss.results()).containsOnly("direct");
    }
  }

  /** Ends each load only once every caller is done, loading or waiting, as a slow source would. */
  private void answerSlowly(Herd herd, Consumer<Load> answer) {
    int callers = herd.calls().size();
    for (int answered = 0; herd.done() < callers; answered++) {
      int ended = answered;
      Await.until(
          "every caller settle",
          () ->
              herd.done() == callers
                  || (row.loads() > ended
                      && herd.done() + row.loads() - ended + parked() == callers));
      if (herd.done() < callers) {
        // A woken caller still looks parked until it has had the processor.
        Shared.SINGLE.redis().outlast(Duration.ofMillis(300));
        answer.accept(row.awaitLoad());
      }
    }
  }

  private static int parked() {
    return FLEET.parked();
  }
}
