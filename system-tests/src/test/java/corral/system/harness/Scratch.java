package corral.system.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.util.FileSystemUtils;

/** The directories and threads of one test run. */
public final class Scratch {
  private static final Path ROOT = Path.of("target", "run").toAbsolutePath();
  private static final AtomicInteger NUMBERS = new AtomicInteger();

  static {
    unchecked(() -> FileSystemUtils.deleteRecursively(ROOT));
  }

  private Scratch() {}

  public static Path directory(String name) {
    return unchecked(
        () -> Files.createDirectories(ROOT.resolve(NUMBERS.incrementAndGet() + "-" + name)));
  }

  public static <T> T unchecked(Callable<T> work) {
    try {
      return work.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static void daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }
}
