package corral.system.loaders;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Load;
import corral.system.harness.Row;
import corral.system.harness.Service;
import host.loaders.Catalog;
import host.loaders.Nested;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code max-loads} is a fair limit, which nested loads cannot deadlock. */
class MaxLoadsIT {
  @AutoClose
  private static final Fleet FLEET =
      Fleet.of(
          1,
          Jvm.with(Client.BOTH)
              .agent(
                  Rules.loaders("books", Nested.class, "book", "bookThenBook", "bookThenAuthor"),
                  "rule.books.max-loads = 1",
                  Rules.loaders("authors", Nested.class, "author", "authorThenBook"),
                  "rule.authors.max-loads = 1",
                  Rules.loaders("impatient", Nested.class, "impatient"),
                  "rule.impatient.max-loads = 1",
                  "rule.impatient.max-wait = 200ms",
                  Rules.catalog("cold", "max-loads = 2"),
                  "rule.whole.keys = whole:*",
                  "rule.whole.site = " + Rules.methods(Catalog.class, "whole"),
                  Rules.loaders("whole", Catalog.class, "whole"),
                  "rule.whole.max-loads = 3"));

  private final Service nested = FLEET.open(Nested.class, null);
  private final App app = nested.first();

  @ParameterizedTest
  @EnumSource
  void coldStart_loadsTwoAtATimeInOrderOfArrival(Client client) {
    try (Service shop = client.catalog(FLEET, "cold")) {
      List<Row> rows = Stream.generate(() -> Database.row().hold()).limit(12).toList();
      List<Herd> herds = new ArrayList<>();
      for (Row row : rows) {
        herds.add(shop.herd(2, "find", row.id()));
        shop.awaitParked(2 * herds.size() - Math.min(2, herds.size()));
      }
      for (int i = 0; i < rows.size(); i++) {
        int begun = Math.min(rows.size(), i + 2);
        rows.get(begun - 1).awaitLoads(1);
        assertThat(rows.stream().mapToInt(Row::loads).sum()).isEqualTo(begun);
        rows.get(i).release();
        assertThat(herds.get(i).results()).containsOnly(rows.get(i).value());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void siteThatIsItsOwnLoader_stillLoadsOnce(Client client) {
    try (Service shop = client.catalog(FLEET, "whole")) {
      shop.assertOneLoad(6, "whole");
    }
  }

  @Test
  void nestedLoad_thatAnotherCallerIsQueuedFor_runsUnderTheOuterPermit() {
    Row outer = Database.row().hold();
    Row inner = Database.row();
    Call holder = app.start("bookThenBook", outer.id(), inner.id());
    outer.awaitLoad();
    Call queued = app.start("book", inner.id());
    nested.awaitParked(1);
    outer.release();
    assertThat(holder.result()).isEqualTo(outer.value() + inner.value());
    assertThat(queued.result()).isEqualTo(inner.value());
  }

  @Test
  void nestedLoads_twoRulesInOppositeOrder_doNotDeadlock() {
    Row outer = Database.row().hold();
    Row inner = Database.row();
    Call book = app.start("bookThenAuthor", outer.id(), inner.id());
    Call author = app.start("authorThenBook", outer.id(), inner.id());
    outer.awaitLoads(2);
    outer.release();
    assertThat(List.of(book.result(), author.result())).containsOnly(outer.value() + inner.value());
  }

  @Test
  void permit_loadFailsOrWaiterIsInterrupted_isNotLost() {
    Row failing = Database.row().hold();
    Call holder = app.start("book", failing.id());
    Load load = failing.awaitLoad();
    Call interrupted = app.start("book", Database.row().id());
    nested.awaitParked(1);
    interrupted.interrupt();
    assertThat(interrupted.failed()).isFalse();
    load.fail();
    assertThat(holder.failed()).isTrue();
    nested.assertOneLoad(2, "book");
  }

  @Test
  void maxWait_permitNeverComes_callerLoadsAnyway() {
    Row hung = Database.row().hold();
    Call holder = app.start("impatient", hung.id());
    hung.awaitLoad();
    Row row = Database.row();
    assertThat(app.call("impatient", row.id())).isEqualTo(row.value());
    assertThat(holder.isDone()).isFalse();
    hung.release();
  }
}
