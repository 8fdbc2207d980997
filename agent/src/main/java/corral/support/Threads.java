package corral.support;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes Corral's threads: named daemons that neither keep a JVM alive nor pin a host's loader. */
public final class Threads {
  private static final int IDLE_SECONDS = 2;
  private static final int LAST_ACCESS_CONTEXTS = 23;

  private Threads() {}

  /** A thread named {@code corral-NAME}, not yet started. */
  public static Thread daemon(String name, Runnable work) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = create(root, work, "corral-" + name);
    thread.setDaemon(true);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    return thread;
  }

  /**
   * A thread is often started from a call of the host's, of which it must inherit nothing: neither
   * its thread-locals, nor, before Java 24, the access context that holds every class loader on its
   * stack.
   */
  @SuppressWarnings("removal") // Only where the JVM still needs it.
  private static Thread create(ThreadGroup group, Runnable work, String name) {
    String java = System.getProperty("java.specification.version");
    PrivilegedAction<Thread> create =
        () -> {
          try {
            return Thread.class
                .getConstructor(
                    ThreadGroup.class, Runnable.class, String.class, long.class, boolean.class)
                .newInstance(group, work, name, 0L, false);
          } catch (ReflectiveOperationException java8) {
            return new Thread(group, work, name);
          }
        };
    return java.startsWith("1.") || Integer.parseInt(java) <= LAST_ACCESS_CONTEXTS
        ? AccessController.doPrivileged(create)
        : create.run();
  }

  /** A pool with no thread while it has no work. It rejects work that its queue has no room for. */
  public static ThreadPoolExecutor pool(String name, int threads, int queueLength) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            SECONDS,
            new LinkedBlockingQueue<>(queueLength),
            work -> daemon(name, work));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
