package corral.system.loaders;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.App;
import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Herd;
import corral.system.harness.Jvm;
import corral.system.harness.Libraries;
import corral.system.harness.Load;
import corral.system.harness.Row;
import corral.system.harness.Service;
import host.loaders.Calls;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Which overlapping calls share an execution, and what they get from it. */
class SharedCallIT {
  @AutoClose
  private static final Fleet FLEET =
      Fleet.of(
          1,
          Jvm.with(Libraries.NONE)
              .agent(
                  Rules.loaders(
                      "calls",
                      Calls.class,
                      "loadQuery",
                      "loadInto",
                      "loadRecursively",
                      "loadOrThrow",
                      "loadInterruptibly",
                      "loadReader")));

  private final Service service = FLEET.open(Calls.class, null);
  private final App app = service.first();
  private final Row row = Database.row().hold();

  @Test
  void arguments_equalByValue_shareAndOthersDoNot() {
    Herd first = app.herd(4, "byValue", row.id(), "1");
    Herd second = app.herd(4, "byValue", row.id(), "2");
    service.awaitParked(6);
    row.release();
    assertThat(first.results()).containsOnly(row.value() + " page 1");
    assertThat(second.results()).containsOnly(row.value() + " page 2");
    assertThat(row.loads()).isEqualTo(2);
  }

  @Test
  void arguments_filledInByTheLoader_areFilledInForEveryCaller() {
    Herd herd = app.herd(4, "outParameter", row.id());
    Await.until("every caller wait or load", () -> app.jvm().parked() + row.loads() == 4);
    row.release();
    assertThat(herd.results()).containsOnly(row.value());
  }

  @Test
  void recursion_sameArguments_doesNotWaitForItself() {
    service.assertOneLoad(4, "loadRecursively");
  }

  @Test
  void checkedException_reachesFollowersWithItsOwnType() {
    Herd herd = app.herd(4, "checked", row.id());
    service.awaitParked(3);
    row.awaitLoad().fail();
    assertThat(herd.results()).containsOnly("caught 08001");
    assertThat(row.loads()).isEqualTo(1);
  }

  @Test
  void leader_interrupted_oneFollowerTakesOver() {
    Call leader = app.start("loadInterruptibly", row.id());
    Load load = row.awaitLoad();
    Herd followers = app.herd(4, "loadInterruptibly", row.id());
    service.awaitParked(4);
    leader.interrupt();
    load.answer();
    assertThat(leader.outcome()).contains("InterruptedException");

    row.awaitLoads(2);
    service.awaitParked(3);
    row.release();
    assertThat(followers.results()).containsOnly(row.value());
    assertThat(row.loads()).isEqualTo(2);
  }

  @Test
  void follower_interrupted_stopsWaitingAndKeepsItsFlag() {
    Call leader = app.start("loadInterruptibly", row.id());
    row.awaitLoad();
    Call follower = app.start("loadInterruptibly", row.id());
    service.awaitParked(1);
    follower.interrupt();
    row.awaitLoad().answer();
    assertThat(follower.outcome()).contains("InterruptedException");
    row.release();
    assertThat(leader.result()).isEqualTo(row.value());
  }

  @Test
  void result_uncopyable_isNotSharedAndIsLoggedOnce() {
    Herd first = app.herd(4, "streamed", row.id());
    service.awaitParked(3);
    row.release();
    assertThat(first.results()).containsOnly(row.value());
    assertThat(row.loads()).isEqualTo(4);

    Herd second = app.herd(4, "streamed", row.hold().id());
    row.awaitLoads(8);
    row.release();
    assertThat(second.results()).containsOnly(row.value());
    assertThat(app.jvm().logLines("loadReader", "cannot be copied")).hasSize(1);
    assertThat(app.jvm().log()).doesNotContain(row.value());
  }
}
