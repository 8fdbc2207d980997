package bookshop.demo;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntToLongFunction;

/** Callers who all ask at the same moment. */
final class Herd {
  static final int SIZE = 100;

  private static final ExecutorService THREADS = Executors.newCachedThreadPool();

  private Herd() {}

  /** Spreads the callers over the shops, checks each answer, and returns the slowest's millis. */
  static long run(List<Shop> shops, IntToLongFunction bookOfCaller, int status)
      throws IOException, InterruptedException {
    List<Call> calls = new ArrayList<>();
    List<Callable<Long>> callers = new ArrayList<>();
    for (int caller = 0; caller < SIZE; caller++) {
      long id = bookOfCaller.applyAsLong(caller);
      Call call = new Call(shops.get(caller % shops.size()).port(), "GET /books/" + id);
      calls.add(call);
      callers.add(() -> receiveBook(call, id, status));
    }
    for (Call call : calls) {
      call.send();
    }
    return together(callers).stream().reduce(0L, Math::max);
  }

  /** Runs each task on a thread of its own. */
  static List<Long> together(List<Callable<Long>> tasks) throws IOException, InterruptedException {
    List<Long> results = new ArrayList<>();
    for (Future<Long> task : THREADS.invokeAll(tasks)) {
      try {
        results.add(task.get());
      } catch (ExecutionException failure) {
        throw new IOException(failure.getMessage(), failure);
      }
    }
    return results;
  }

  private static long receiveBook(Call call, long id, int status) throws IOException {
    try (call) {
      Call.Reply reply = call.receive(status);
      if (status == 200 && !reply.body().contains("\"Volume " + id + "\"")) {
        throw new IOException("a caller asked for book " + id + " and got " + reply.body());
      }
      return reply.millis();
    }
  }
}
