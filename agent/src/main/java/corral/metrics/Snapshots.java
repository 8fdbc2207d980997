package corral.metrics;

import corral.support.Log;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The counters under their Prometheus names. The client adds {@code _total} and escapes labels. */
final class Snapshots {
  private Snapshots() {}

  static MetricSnapshots of(Status status) {
    List<MetricSnapshot> all = new ArrayList<>();
    for (Counter counter : Counter.values()) {
      all.add(byRule(status, lowerCase(counter), counter.help(), stats -> stats.get(counter)));
    }
    all.add(
        byRule(
            status,
            "wait_seconds",
            "Time spent waiting for other callers' loads",
            stats -> Unit.nanosToSeconds(stats.totalWaitNanos())));
    all.add(longestWaits(status));
    all.add(fallbacks(status));
    all.add(
        counter("faults", "Failures of Corral's own")
            .dataPoint(count(Labels.EMPTY, (double) Log.faults()))
            .build());
    all.add(
        gauge("mode", "1 for the mode in force")
            .dataPoint(level(Labels.of("mode", status.mode), 1))
            .build());
    all.add(
        gauge("warnings", "Warnings that the status command would show")
            .dataPoint(level(Labels.EMPTY, Warnings.of(status).size()))
            .build());
    return new MetricSnapshots(all);
  }

  private static MetricSnapshot byRule(
      Status status, String name, String help, ToDoubleFunction<RuleStats> value) {
    CounterSnapshot.Builder counter = counter(name, help);
    status.rules.forEach(
        (rule, stats) ->
            counter.dataPoint(count(Labels.of("rule", rule), value.applyAsDouble(stats))));
    return counter.build();
  }

  private static MetricSnapshot longestWaits(Status status) {
    GaugeSnapshot.Builder gauge = gauge("longest_wait_seconds", "The longest wait so far");
    status.rules.forEach(
        (rule, stats) ->
            gauge.dataPoint(
                level(Labels.of("rule", rule), Unit.nanosToSeconds(stats.longestWaitNanos()))));
    return gauge.build();
  }

  private static MetricSnapshot fallbacks(Status status) {
    CounterSnapshot.Builder counter = counter("fallbacks", "Calls with less than full protection");
    status.rules.forEach(
        (rule, stats) -> {
          for (Fallback cause : Fallback.values()) {
            Labels labels = Labels.of("rule", rule, "cause", lowerCase(cause));
            counter.dataPoint(count(labels, (double) stats.get(cause)));
          }
        });
    return counter.build();
  }

  private static CounterSnapshot.Builder counter(String name, String help) {
    return CounterSnapshot.builder().name("corral_" + name).help(help);
  }

  private static GaugeSnapshot.Builder gauge(String name, String help) {
    return GaugeSnapshot.builder().name("corral_" + name).help(help);
  }

  private static CounterDataPointSnapshot count(Labels labels, double value) {
    return CounterDataPointSnapshot.builder().labels(labels).value(value).build();
  }

  private static GaugeDataPointSnapshot level(Labels labels, double value) {
    return GaugeDataPointSnapshot.builder().labels(labels).value(value).build();
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
