package bench.report;

import java.util.Collection;
import java.util.function.ToDoubleFunction;

/** Order statistics, by nearest rank. */
public final class Stats {
  private Stats() {}

  public static <T> double median(Collection<T> samples, ToDoubleFunction<T> figure) {
    return quantile(samples, figure, 0.5);
  }

  public static <T> double quantile(
      Collection<T> samples, ToDoubleFunction<T> figure, double share) {
    double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
    return sorted[Math.max(0, (int) Math.ceil(share * sorted.length) - 1)];
  }
}
