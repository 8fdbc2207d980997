package bench.hit;

import static bench.report.Stats.median;
import static bench.report.Stats.quantile;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import bench.report.Table;
import bench.rig.Rig;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** What the agent adds to a hit, by JMH, with the network taken away. */
public final class Hits {
  private record Route(String label, Class<? extends Hit> type, String method) {
    @Nullable String site() {
      return method.equals("site") ? type.getName() + "#find" : null;
    }
  }

  private static final List<Route> ROUTES =
      List.of(
          new Route("Jedis GET", JedisHit.class, "get"),
          new Route("Jedis site and pool", JedisHit.class, "site"),
          new Route("Lettuce GET", LettuceHit.class, "get"),
          new Route("Lettuce site", LettuceHit.class, "site"));

  private final Rig rig;

  public Hits(Rig rig) {
    this.rig = rig;
  }

  public Table measure() throws IOException, RunnerException {
    Table table = new Table("", "ns", "quartiles", "ns added", "bytes", "bytes added");
    for (Route route : ROUTES) {
      Map<Rules, List<IterationResult>> results = new EnumMap<>(Rules.class);
      Stream.of(Rules.values())
          .filter(rules -> rig.options.wants(name(route, rules)))
          .forEach(rules -> results.put(rules, new ArrayList<>()));
      if (results.isEmpty()) {
        continue;
      }
      List<IterationResult> plain = new ArrayList<>();
      results.put(Rules.NO_AGENT, plain);
      for (int round = 0; round < rig.options.roundsOr(2); round++) {
        for (var entry : results.entrySet()) {
          entry.getValue().addAll(fork(route, entry.getKey()));
        }
      }
      results.forEach((rules, result) -> addRow(table, name(route, rules), result, plain));
    }
    return table;
  }

  private List<IterationResult> fork(Route route, Rules rules) throws IOException, RunnerException {
    System.err.println("  " + name(route, rules));
    List<String> flags = new ArrayList<>(List.of("-Xms256m", "-Xmx256m", "-XX:+UseSerialGC"));
    flags.addAll(rig.agentFlags(rules.settings(route.site())));
    if (rules.matches) {
      flags.add("-D" + Hit.COUNTING_RULE + "=" + Rules.MATCHING);
    }
    var options =
        new OptionsBuilder()
            .include(Pattern.quote(route.type.getName() + "." + route.method) + "$")
            .mode(Mode.AverageTime)
            .timeUnit(NANOSECONDS)
            .forks(1)
            .threads(rig.options.threads)
            .warmupIterations(4)
            .warmupTime(TimeValue.milliseconds(500))
            .measurementIterations(5)
            .measurementTime(TimeValue.milliseconds(200))
            .jvmArgs(flags.toArray(String[]::new))
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .output(rig.log("jmh").getPath())
            .build();
    return new Runner(options)
        .runSingle().getBenchmarkResults().stream()
            .flatMap(fork -> fork.getIterationResults().stream())
            .toList();
  }

  private static void addRow(
      Table table, String name, List<IterationResult> result, List<IterationResult> plain) {
    double nanos = median(result, Hits::nanos);
    double bytes = median(result, Hits::bytes);
    boolean baseline = result.equals(plain);
    table.row(
        name,
        nanos,
        Math.round(quantile(result, Hits::nanos, 0.25))
            + " to "
            + Math.round(quantile(result, Hits::nanos, 0.75)),
        baseline ? "" : nanos - median(plain, Hits::nanos),
        bytes,
        baseline ? "" : bytes - median(plain, Hits::bytes));
  }

  private static String name(Route route, Rules rules) {
    return route.label + ", " + rules.label;
  }

  private static double nanos(IterationResult iteration) {
    return iteration.getPrimaryResult().getScore();
  }

  private static double bytes(IterationResult iteration) {
    return requireNonNull(iteration.getSecondaryResults().get("gc.alloc.rate.norm")).getScore();
  }
}
