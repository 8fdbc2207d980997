package corral.support;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes Corral's threads: named daemons that neither keep a JVM alive nor pin a host's loader. */
public final class Threads {
  private static final int IDLE_SECONDS = 2;

  private Threads() {}

  /** A thread named {@code corral-NAME}, not yet started. */
  public static Thread daemon(String name, Runnable work) {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = new Thread(root, work, "corral-" + name);
    thread.setDaemon(true);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    return thread;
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
