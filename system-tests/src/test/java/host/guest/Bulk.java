package host.guest;

import host.Settings;
import host.shop.Cache;
import host.shop.JedisShop;
import host.shop.LettuceShop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;

/** Blocking calls in great numbers, from threads that live on. Setting: client. */
public class Bulk implements AutoCloseable {
  private static final int THREADS = 8;
  private static final int MEGABYTE = 1 << 20;

  private final Cache cache;
  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final AtomicInteger loads = new AtomicInteger();
  private final List<Thread> waiters = new ArrayList<>();
  private final CountDownLatch answered = new CountDownLatch(1);

  public Bulk(Settings settings) {
    cache =
        settings.get("client").equals("Jedis")
            ? JedisShop.cache(settings)
            : LettuceShop.cache(settings);
  }

  /** Asks for so many rows that do not exist, and gives how many were not found. */
  public int missing(String prefix, String count) throws Exception {
    return inPool(count, i -> find(prefix + i, "missing") == null);
  }

  /** Every thread asks for each large value at about the same time. */
  public int large(String prefix, String count) throws Exception {
    return inPool(count, i -> find(prefix + i / THREADS, "large").length() == MEGABYTE);
  }

  /** Has so many virtual threads ask for one key, whose load lasts until {@link #answer}. */
  public int crowd(String key, String count) throws Exception {
    AtomicInteger found = new AtomicInteger();
    Runnable call = () -> found.addAndGet(find(key, "held").equals("title") ? 1 : 0);
    synchronized (waiters) {
      for (int i = 0; i < Integer.parseInt(count); i++) {
        waiters.add(
            (Thread)
                Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, call));
      }
    }
    for (Thread waiter : waiters) {
      waiter.join();
    }
    synchronized (waiters) {
      waiters.clear();
    }
    return found.get();
  }

  /** How many of the crowd are waiting inside Corral. */
  public long parked() {
    synchronized (waiters) {
      return waiters.stream().filter(Bulk::isParked).count();
    }
  }

  public void answer() {
    answered.countDown();
  }

  public int loads() {
    return loads.get();
  }

  String find(String key, String kind) {
    String book = cache.get(key);
    if (book == null) {
      book = load(key, kind);
      if (book != null) {
        cache.put(key, 1000, book);
      }
    }
    return book;
  }

  String load(String key, String kind) {
    loads.incrementAndGet();
    if (kind.equals("held")) {
      try {
        answered.await();
        return "title";
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
    return kind.equals("large") ? "x".repeat(MEGABYTE) : null;
  }

  private int inPool(String count, IntPredicate call) throws Exception {
    int total = Integer.parseInt(count);
    AtomicInteger next = new AtomicInteger();
    AtomicInteger right = new AtomicInteger();
    Callable<Void> work =
        () -> {
          for (int i = next.getAndIncrement(); i < total; i = next.getAndIncrement()) {
            right.addAndGet(call.test(i) ? 1 : 0);
          }
          return null;
        };
    for (Future<Void> done : pool.invokeAll(Collections.nCopies(THREADS, work))) {
      done.get();
    }
    return right.get();
  }

  private static boolean isParked(Thread thread) {
    for (StackTraceElement frame : thread.getStackTrace()) {
      if (frame.getModuleName() == null) {
        return frame.getClassName().startsWith("corral.")
            && thread.getState() == Thread.State.TIMED_WAITING;
      }
    }
    return false;
  }

  @Override
  public void close() {
    pool.shutdown();
    cache.close();
  }
}
