package bench.host;

import bench.peers.Books;
import bench.rig.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One JVM's callers, held at a gate until they are all to ask for one book. */
final class Herd {
  private final CountDownLatch gate = new CountDownLatch(1);
  private final List<Future<Long>> ends = new ArrayList<>();

  Herd(ExecutorService threads, int callers, Books books, SlowSource source, String id)
      throws InterruptedException {
    CountDownLatch ready = new CountDownLatch(callers);
    String before = source.row(id);
    for (int n = 0; n < callers; n++) {
      ends.add(
          threads.submit(
              () -> {
                ready.countDown();
                gate.await();
                return call(books, source, id, before);
              }));
    }
    ready.await();
  }

  void release() {
    gate.countDown();
  }

  /** When the last caller had its answer. Fails if any had a wrong one. */
  long lastEnd() throws InterruptedException, ExecutionException {
    long last = 0;
    for (Future<Long> end : ends) {
      last = Math.max(last, end.get());
    }
    return last;
  }

  private static long call(Books books, SlowSource source, String id, @Nullable String before) {
    boolean shouldFail = id.startsWith(SlowSource.FAILING);
    String book;
    try {
      book = books.find(id);
    } catch (RuntimeException e) {
      if (shouldFail) {
        return Time.micros();
      }
      throw e;
    }
    long end = Time.micros();
    if (shouldFail || !(Objects.equals(book, before) || Objects.equals(book, source.row(id)))) {
      throw new IllegalStateException("a caller who asked for " + id + " got " + book);
    }
    return end;
  }
}
