package host;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** The threads that run a test's calls, and what their stacks say that they are doing. */
final class Callers {
  private static final Set<String> LINES = Set.of("Flight", "Permit");

  private final Map<String, Thread> running = new ConcurrentHashMap<>();
  private final Executor threads;

  Callers() {
    if (Boolean.getBoolean("host.virtual")) {
      threads = virtual();
    } else if (Boolean.getBoolean("host.fresh")) {
      threads = work -> daemon(work).start();
    } else {
      threads = Executors.newCachedThreadPool(Callers::daemon);
    }
  }

  void start(String call, Runnable work) {
    threads.execute(
        () -> {
          running.put(call, Thread.currentThread());
          try {
            work.run();
          } finally {
            running.remove(call);
          }
        });
  }

  void interrupt(String call) {
    running.get(call).interrupt();
  }

  /** Counts the threads, a container's included, that wait in a host's code but not for a load. */
  long count(BiPredicate<Thread, List<String>> test) {
    Map<Thread, StackTraceElement[]> stacks = new HashMap<>(Thread.getAllStackTraces());
    running.values().forEach(virtual -> stacks.computeIfAbsent(virtual, Thread::getStackTrace));
    stacks.remove(Thread.currentThread());
    return stacks.entrySet().stream()
        .filter(
            thread -> {
              List<String> classes =
                  Arrays.stream(thread.getValue())
                      .map(StackTraceElement::getClassName)
                      .filter(
                          name ->
                              !name.startsWith("java.")
                                  && !name.startsWith("jdk.")
                                  && !name.startsWith("sun."))
                      .toList();
              return classes.stream().anyMatch(name -> name.startsWith("host."))
                  && !classes.contains(Wire.class.getName())
                  && test.test(thread.getKey(), classes);
            })
        .count();
  }

  /** In line for a flight or a permit. One that awaits a reply inside Corral has yet to join. */
  static boolean isParked(Thread thread, List<String> classes) {
    Object awaited = LockSupport.getBlocker(thread);
    return awaited != null
        && switch (classes.get(0)) {
          case "corral.core.ParkedThread" -> LINES.contains(awaited.getClass().getSimpleName());
          case "corral.core.scope.Parking" -> !classes.get(1).startsWith("corral.module.");
          default -> false;
        };
  }

  /** Parked, or waiting for a lock or a pool; not for a reply. */
  static boolean isBlocked(Thread thread, List<String> classes) {
    return isParked(thread, classes)
        || (thread.getState() != Thread.State.RUNNABLE
            && Stream.of("host.", "org.apache.commons.pool2.", "org.springframework.")
                .anyMatch(classes.get(0)::startsWith));
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "caller");
    thread.setDaemon(true);
    return thread;
  }

  private static ExecutorService virtual() {
    try {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JDK has no virtual threads", e);
    }
  }
}
