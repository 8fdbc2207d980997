package bench.rig;

import bench.peers.Peer;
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
  public Pattern only = Pattern.compile("");

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Rounds for each median; for hit, forks.")
  public int rounds;

  @Option(
      names = "--smoke",
      description = "One round on two cold JVMs: the counts are right, and the times are not.")
  public boolean smoke;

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
    return rounds > 0 ? rounds : smoke ? 1 : usual;
  }

  public boolean wants(String row) {
    return only.matcher(row).find();
  }

  /** Those of a table's peers that were asked for, and their baselines. */
  public List<Peer> wanted(List<Peer> peers) {
    List<Peer> named = peers.stream().filter(peer -> wants(peer.label)).toList();
    return peers.stream()
        .filter(peer -> named.contains(peer) || named.stream().anyMatch(n -> n.baseline() == peer))
        .toList();
  }

  public boolean isUnusual() {
    return !only.pattern().isEmpty() || rounds > 0 || smoke || threads != 1;
  }
}
