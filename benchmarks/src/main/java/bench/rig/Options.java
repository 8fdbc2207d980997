package bench.rig;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The command line's options. */
public final class Options {
  public static final Path ROOT = Path.of(System.getProperty("bench.root", ""));

  @Option(names = "--agent", paramLabel = "JAR", description = "Another agent jar to measure.")
  public Path agent = ROOT.resolve("agent/target/corral-agent.jar");

  @Option(
      names = "--only",
      paramLabel = "REGEX",
      description = "Only the rows whose names contain this, and their baselines.")
  public String only = "";

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Rounds for each median; for hit, forks.")
  public int rounds;

  @Option(names = "--threads", paramLabel = "N", description = "Threads that hit at one time.")
  public int threads = 1;

  @Option(
      names = "--jvm",
      paramLabel = "FLAG",
      description = "A flag for each JVM that has the agent, such as a profiler's.")
  public List<String> jvmFlags = new ArrayList<>();

  @Option(names = "--update-docs", description = "Write the figures and the chart into docs/.")
  public boolean updateDocs;

  @Option(names = "--no-build", description = "Use what is already built.")
  public boolean noBuild;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  public boolean help;

  public int roundsOr(int usual) {
    return rounds > 0 ? rounds : usual;
  }

  public boolean wants(String row) {
    return Pattern.compile(only, Pattern.CASE_INSENSITIVE).matcher(row).find();
  }
}
