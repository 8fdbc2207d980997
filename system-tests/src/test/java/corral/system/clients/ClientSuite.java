package corral.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Load;
import corral.system.harness.Monitor;
import corral.system.harness.Row;
import corral.system.harness.Service;
import corral.system.harness.Shared;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;

/** What every client, in every version, must do under a rule that has only its keys. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClientSuite {
  static final String RULE = "rule.books.keys = book:*";
  private static final int CALLERS = 3;

  Fleet fleet;

  /** The plainest set-up, on the single server. */
  Service shop;

  /** Opens the application in each other way that this version can connect, by name. */
  abstract Map<String, Service> variants();

  /** Counts the callers who begin to wait from now on. An async one parks no thread. */
  IntSupplier waiters() {
    return () -> fleet.parked();
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  void stop() {
    fleet.close();
  }

  @Test
  void herd_onEveryVariant_loadsOnceAndHeedsADelete() {
    Map<String, Service> services = new LinkedHashMap<>(variants());
    services.put("plain", shop);
    IntSupplier waiters = waiters();
    Map<String, Row> rows = new LinkedHashMap<>();
    Map<Row, Herd> herds = new LinkedHashMap<>();
    services.forEach(
        (name, service) -> {
          Row row = Database.row().hold();
          rows.put(name, row);
          herds.put(row, service.herd(CALLERS, "find", row.id()));
        });
    try {
      Await.until(
          "every caller load or park",
          () ->
              rows.values().stream().mapToInt(Row::loads).sum() + waiters.getAsInt()
                  >= services.size() * 2 * CALLERS);

    } finally {
      rows.values().forEach(Row::release);
    }

    herds.forEach((row, herd) -> assertThat(herd.results()).containsOnly(row.value()));
    assertThat(rows).allSatisfy((name, row) -> assertThat(row.loads()).as(name).isEqualTo(1));
    services.forEach((name, service) -> assertOldRowGoes(name, service, "evict", waiters()));
  }

  @Test
  void herd_leaderFails_oneWaiterTakesOver() {
    Row row = Database.row().hold();
    Call leader = shop.first().start("find", row.id());
    Load first = row.awaitLoad();
    IntSupplier waiters = waiters();
    Herd herd = shop.herd(CALLERS, "find", row.id());
    Await.until("every caller wait", () -> waiters.getAsInt() >= 2 * CALLERS);

    first.fail();
    row.awaitLoad().answer();

    assertThat(leader.outcome()).contains("the database failed");
    assertThat(herd.results()).containsOnly(row.value());
    assertThat(row.loads()).isEqualTo(2);
  }

  @Test
  void hit_isOneCommand() {
    Row row = Database.row();
    shop.first().call("find", row.id());
    // The script behind the fill may still be on its way.
    Await.until(
        "the lease end",
        () -> Shared.SINGLE.redis().client().keys("corral:[fo]*" + row.id() + "*").isEmpty());

    List<String> commands =
        Monitor.during(Shared.SINGLE.redis().server(), () -> shop.second().call("find", row.id()));

    assertThat(commands)
        .filteredOn(line -> line.contains(row.id()))
        .singleElement()
        .asString()
        .containsIgnoringCase("\"GET\"");
  }

  /** The row changes during a load, and the other JVM invalidates it by this method. */
  static void assertOldRowGoes(String name, Service service, String invalidate) {
    assertOldRowGoes(name, service, invalidate, () -> service.second().jvm().parked());
  }

  private static void assertOldRowGoes(
      String name, Service service, String invalidate, IntSupplier waiters) {
    Row row = Database.row().set("old").hold();
    Call leader = service.first().start("find", row.id());
    Load stale = row.awaitLoad();
    Call waiter = service.second().start("find", row.id());
    Await.until("a caller wait on " + name, () -> waiters.getAsInt() >= 1);

    row.set("new");
    service.second().call(invalidate, row.id());
    try {
      Await.until("a waiter take over on " + name, () -> row.loads() == 2);
      // The old row is written last, so with no agent it would stay.
      row.releaseAllBut(stale);
      waiter.result();
    } finally {
      stale.answer();
      row.release();
    }

    assertThat(List.of(leader.result(), waiter.result())).as(name).containsExactly("old", "new");
    // Some hosts do not await their writes.
    Await.until(
        "the stale fill go on " + name,
        () -> service.second().call("find", row.id()).equals("new"));
  }
}
