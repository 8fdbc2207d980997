package corral.discover;

import java.util.Arrays;

/** Loads over time, in a fixed number of bars. */
final class Timeline {
  static final int BARS = 60;

  final int[] needed = new int[BARS];
  final int[] duplicate = new int[BARS];
  private final int secondsPerBar;

  Timeline(int secondsPerBar) {
    this.secondsPerBar = secondsPerBar;
  }

  static int secondsPerBar(long plannedMillis) {
    return (int) Math.max(1, Math.ceil(plannedMillis / 1000.0 / BARS));
  }

  void add(long micros, boolean isDuplicate) {
    int bar = (int) Math.min(BARS - 1, micros / 1_000_000 / secondsPerBar);
    (isDuplicate ? duplicate : needed)[bar]++;
  }

  void add(Timeline other) {
    Arrays.setAll(needed, i -> needed[i] + other.needed[i]);
    Arrays.setAll(duplicate, i -> duplicate[i] + other.duplicate[i]);
  }

  /** The first bars only. A load in the moment after the end goes into the last of them. */
  static int[] cut(int[] loads, int bars) {
    int[] cut = Arrays.copyOf(loads, bars);
    cut[bars - 1] += Arrays.stream(loads, bars, BARS).sum();
    return cut;
  }
}
