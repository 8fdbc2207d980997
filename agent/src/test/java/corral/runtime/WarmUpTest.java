package corral.runtime;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import corral.metrics.Counter;
import corral.metrics.RuleStats;
import corral.support.Bytes;
import corral.support.RealClock;
import org.junit.jupiter.api.Test;

/** The warm-up helps only if it takes the path that a real herd takes. */
class WarmUpTest {
  private static final int ROUNDS = 5;

  @Test
  void rounds_eachLoadOnce_andServeTheirWaiters() {
    WarmUp warmUp = new WarmUp(new RealClock("timer"), new RealClock("chores"));

    for (int number = 0; number < ROUNDS; number++) {
      warmUp.round(number, false);
    }

    RuleStats stats = requireNonNull(warmUp.core.traffic.ruleOf(Bytes.of("led:0"))).stats;
    assertThat(stats.get(Counter.LOADS)).isEqualTo(ROUNDS);
    assertThat(stats.get(Counter.LOADS_SAVED)).isEqualTo(2L * ROUNDS);
    assertThat(stats.get(Counter.WAITS_WASTED)).isZero();
  }
}
