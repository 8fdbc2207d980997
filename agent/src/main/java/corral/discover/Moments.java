package corral.discover;

import java.util.Arrays;

/** Counts events by how long after the start they came, in buckets that double in width. */
final class Moments {
  private static final int BUCKETS = 20;

  private final int[] counts = new int[BUCKETS];

  void add(long micros) {
    counts[bucketOf(micros)]++;
  }

  void add(Moments other) {
    Arrays.setAll(counts, i -> counts[i] + other.counts[i]);
  }

  /** May count some that came up to half that time earlier. */
  long after(long micros) {
    return Arrays.stream(counts, bucketOf(micros), BUCKETS).asLongStream().sum();
  }

  private static int bucketOf(long micros) {
    return Math.min(BUCKETS - 1, Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, micros / 1000)));
  }
}
