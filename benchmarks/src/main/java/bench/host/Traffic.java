package bench.host;

import static java.util.concurrent.TimeUnit.SECONDS;

import bench.peers.Books;
import bench.rig.Time;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * One JVM's share of steady, skewed traffic. Requests arrive whether or not earlier ones were
 * answered, and each is timed from when it was due, so a stall cannot hide its own cost.
 */
public final class Traffic {
  public static final Duration TTL = Duration.ofSeconds(3);

  /** Stands for the time of a request that was still waiting when the run was given up. */
  public static final long UNANSWERED = Long.MAX_VALUE;

  private static final Duration MEASURED = Duration.ofSeconds(9);
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final int KEYS = 40;
  private static final double REQUESTS_A_SECOND = 125;
  private static final int THREADS = 200;
  private static final double ZIPF_TOTAL =
      IntStream.rangeClosed(1, KEYS).mapToDouble(n -> 1.0 / n).sum();

  private final Books books;
  private final SlowSource source;

  Traffic(Books books, SlowSource source) {
    this.books = books;
    this.source = source;
  }

  /** The microseconds that each measured request took. It leaves their loads in the count. */
  List<Long> run(long start, long seed) throws InterruptedException, ExecutionException {
    long leadIn = TTL.toNanos() / 1000;
    long end = leadIn + MEASURED.toNanos() / 1000;
    Random random = new Random(seed);
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    List<Future<Long>> measured = new ArrayList<>();
    for (long offset = 0; offset < end; offset += gap(random)) {
      int rank = rank(random);
      // The keys come into use one by one over the first TTL, so they do not expire together.
      if (offset < leadIn * rank / KEYS) {
        continue;
      }
      long due = start + offset;
      Time.sleepUntil(due);
      if (offset >= leadIn && measured.isEmpty()) {
        source.loads.set(0);
      }
      Future<Long> request = threads.submit(() -> request("steady" + rank, due));
      if (offset >= leadIn) {
        measured.add(request);
      }
    }
    threads.shutdown();
    threads.awaitTermination(PATIENCE.toSeconds(), SECONDS);
    List<Long> times = new ArrayList<>();
    for (Future<Long> request : measured) {
      times.add(request.isDone() ? request.get() : UNANSWERED);
    }
    return times;
  }

  private long request(String id, long due) {
    String book = books.find(id);
    long took = Time.micros() - due;
    if (!Objects.equals(book, source.row(id))) {
      throw new IllegalStateException("a caller who asked for " + id + " got " + book);
    }
    return took;
  }

  private static long gap(Random random) {
    return Math.round(random.nextExponential() * 1e6 / REQUESTS_A_SECOND);
  }

  private static int rank(Random random) {
    double left = random.nextDouble(ZIPF_TOTAL) - 1;
    int rank = 0;
    while (left > 0 && rank < KEYS - 1) {
      rank++;
      left -= 1.0 / (rank + 1);
    }
    return rank;
  }
}
