package corral.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import corral.simulation.World.Exchange;
import corral.testing.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Runs the real traffic, site, flight and lease code, and the real scripts, through seeded
 * schedules. {@code -Dcorral.schedules=N} runs more of them, and {@code -Dcorral.seed=N} just one.
 */
class SimulationTest {
  private static final long SCHEDULES = Long.getLong("corral.schedules", 3000);

  @Test
  void promises_holdInEverySchedule() {
    Long only = Long.getLong("corral.seed");
    LongStream seeds = only == null ? LongStream.range(0, SCHEDULES) : LongStream.of(only);
    seeds.forEach(seed -> assertHolds(Schedule.stormy(seed).run()));
  }

  @Test
  void herd_withNoFault_loadsEachEntryOnce() {
    for (long seed = 0; seed < 300; seed++) {
      Schedule schedule = new Schedule(seed, random -> Weather.CALM, UnaryOperator.identity());
      if (!schedule.style().writesBehind()) { // Its write may come after its lease.
        assertHolds(schedule.run());
        assertThat(schedule.world.freshness.loads())
            .as(schedule::toString)
            .isBetween(1, schedule.entries.size());
      }
    }
  }

  @Test
  void schedule_sameSeed_hasTheSameHistory() {
    for (long seed = 0; seed < 30; seed++) {
      assertThat(Schedule.stormy(seed).run()).hasToString(Schedule.stormy(seed).run().toString());
    }
  }

  @Test
  void simulation_voidCheckBroken_failsAndPrintsItsSeed() {
    Schedule caught =
        assertCaught(
            "a stale load stayed cached", inScript("end", "if void or ARGV[4]", "if ARGV[4]"));

    assertThat(caught.toString()).contains("-Dcorral.seed=" + caught.seed);
  }

  @Test
  void simulation_markersNeverVoided_fails() {
    assertCaught(
        "\"not found\" outlived a write",
        words ->
            words.name().equals("HDEL")
                ? new Words(words.all().stream().map(w -> w.equals("a") ? "b" : w).toList())
                : words);
  }

  @Test
  void simulation_outcomesKeptTooLong_fails() {
    assertCaught(
        "a key of Corral's was left in Redis", inScript("end", "TTL = 2000", "TTL = 2000000"));
  }

  @Test
  void schedules_together_reachEveryAnswerOfTheScripts() {
    List<String> answers = new ArrayList<>();
    for (long seed = 0; seed < 300; seed++) {
      for (Exchange exchange : Schedule.stormy(seed).run().world.exchanges()) {
        answers.add(exchange.words().name() + " " + (exchange.reply() + "").split(" ", 2)[0]);
      }
    }

    assertThat(answers.stream().distinct())
        .contains("claim granted", "claim held", "claim present", "claim marked")
        .contains("renew held", "renew void", "renew lost", "renew filled", "rotate 1")
        .contains("end filled", "end stale", "end failed", "end empty", "end absent");
  }

  private static void assertHolds(Schedule schedule) {
    if (schedule.failed()) {
      fail("%s", schedule);
    }
  }

  /** Finds a schedule that shows the breach with the sabotage, and holds without. */
  private static Schedule assertCaught(String breach, UnaryOperator<Words> sabotage) {
    return LongStream.range(0, 2000)
        .mapToObj(seed -> new Schedule(seed, Weather::random, sabotage).run())
        .filter(schedule -> schedule.world.breaches.contains(breach))
        .filter(schedule -> !Schedule.stormy(schedule.seed).run().failed())
        .findFirst()
        .orElseThrow(() -> new AssertionError("the sabotage went unnoticed"));
  }

  private static UnaryOperator<Words> inScript(String script, String sound, String broken) {
    return words -> {
      if (!words.name().equals(script)) {
        return words;
      }
      List<String> changed = new ArrayList<>(words.all());
      changed.set(1, changed.get(1).replace(sound, broken));
      return new Words(changed);
    };
  }
}
