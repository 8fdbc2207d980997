package corral.system.commands;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Call;
import corral.system.harness.Herd;
import corral.system.harness.Load;
import org.junit.jupiter.api.Test;

/** Flights that end with no fill. */
class LeaderOutcomesIT extends BenchSuite {
  @Test
  void leader_returnsWithoutWriting_allGoTogether() {
    Herd herd = stampede("GET K", "PING");

    row.awaitLoad().answer();

    row.awaitLoads(2 * CALLERS);
    row.release();
    assertThat(herd.results()).containsOnly("loaded");
  }

  @Test
  void leader_throws_oneWaiterTakesOver() {
    Herd herd = stampede("GET K", "SET K $");

    row.awaitLoad().fail();
    row.awaitLoad().answer();

    assertThat(herd.outcomes()).filteredOn(row.value()::equals).hasSize(WAITERS - 1);
    assertThat(row.loads()).isEqualTo(2);
  }

  @Test
  void successor_throwsToo_allGoTogether() {
    Herd herd = stampede("GET K", "SET K $");

    row.awaitLoad().fail();
    Load second = row.awaitLoad();
    bench.awaitParked(WAITERS - 1);
    second.fail();

    row.awaitLoads(2 * CALLERS);
    row.release();
    assertThat(herd.calls()).filteredOn(Call::failed).hasSize(2);
  }
}
