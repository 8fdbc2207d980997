package corral.cli;

import corral.support.Log;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;

/**
 * A running JVM, known to be one. As it stands, it shares this process's user and files; {@link
 * LinuxJvm} knows better.
 */
class Jvm {
  private static final int MAX_TITLE = 100;

  final long pid;
  final AttachApi api;

  Jvm(long pid, AttachApi api) {
    this.pid = pid;
    this.api = api;
  }

  static Jvm find(long pid) throws Failure, IOException {
    AttachApi api = new AttachApi();
    if (Files.exists(Paths.get("/proc/self/maps"))) {
      return LinuxJvm.inspect(pid, api);
    }
    if (!api.list().containsKey(pid)) {
      throw Failure.unreachable(
          "Process " + pid + " is not a JVM of this user. To list those, run attach with no PID.");
    }
    return new Jvm(pid, api);
  }

  static void list(PrintWriter out) throws Failure, IOException {
    Map<Long, String> jvms = new AttachApi().list();
    String self = ManagementFactory.getRuntimeMXBean().getName();
    jvms.keySet().removeIf(pid -> self.startsWith(pid + "@"));
    out.println(jvms.isEmpty() ? "This user has no other JVM running." : "PID      JVM");
    jvms.forEach(
        (pid, title) ->
            out.printf(
                "%-8s %s%n",
                pid, Log.oneLine(title.substring(0, Math.min(MAX_TITLE, title.length())))));
  }

  /** False only where Corral has surely never been loaded. */
  boolean mayHaveCorral() throws IOException {
    return true;
  }

  boolean isAlive() throws Failure {
    return api.list().containsKey(pid);
  }

  /** Corral's jar, by a path that the JVM can read. */
  Path agentJar() throws IOException {
    return ownJar();
  }

  /** A new file for this process alone, in a folder that the JVM sees. */
  Path newTempFile(String suffix) throws IOException {
    return Files.createTempFile("corral-", suffix);
  }

  /** Lets the JVM's user write to a temporary file. */
  void handOver(Path file) throws IOException {}

  /** The path by which the JVM knows a file. Links stay, so that a swap of one is seen. */
  Path pathInside(Path file) throws Failure {
    return file.toAbsolutePath();
  }

  static Path ownJar() throws IOException {
    try {
      return Paths.get(Jvm.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
