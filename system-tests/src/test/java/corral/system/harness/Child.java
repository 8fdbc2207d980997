package corral.system.harness;

import static corral.system.harness.Scratch.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A process that ends with the test run at the latest, and what it wrote. */
public final class Child implements AutoCloseable {
  private static final Set<Process> LIVE = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> LIVE.forEach(Process::destroyForcibly)));
  }

  private final Path directory;
  private final Process process;

  public Child(Path directory, List<String> command) {
    this.directory = directory;
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(directory.resolve("stdout").toFile())
            .redirectError(directory.resolve("stderr").toFile());
    process = unchecked(builder::start);
    LIVE.add(process);
  }

  /** Runs a command to its end. */
  public static Child run(Path directory, List<String> command) {
    Child child = new Child(directory, command);
    try (child) {
      // Maven may have much to download.
      if (!unchecked(() -> child.process.waitFor(10, TimeUnit.MINUTES))) {
        throw new AssertionError(command + " did not end");
      }
    }
    return child;
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public int awaitExit() {
    return Await.result(() -> "the end of " + directory, process.onExit()).exitValue();
  }

  public String stdout() {
    return read("stdout");
  }

  public String stderr() {
    return read("stderr");
  }

  public void pause() {
    signal("STOP");
  }

  public void resume() {
    signal("CONT");
  }

  private void signal(String name) {
    List<String> command = List.of("sh", "-c", "kill -" + name + " " + pid());
    assertThat(run(Scratch.directory("signal"), command).awaitExit()).isZero();
  }

  private String read(String file) {
    return new String(unchecked(() -> Files.readAllBytes(directory.resolve(file))), UTF_8);
  }

  /** Kills it. */
  @Override
  public void close() {
    process.destroyForcibly();
    awaitExit();
    LIVE.remove(process);
  }
}
