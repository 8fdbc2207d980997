package corral.system.faults;

import corral.system.harness.App;
import corral.system.harness.Await;
import corral.system.harness.Call;
import corral.system.harness.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Callers who keep reading and evicting a few rows, and note all that is not the right answer. */
final class Crowd {
  private static final int CALLERS_IN_EACH = 2;
  private static final int CALLS_IN_A_ROUND = 5;

  private final Set<String> surprises = ConcurrentHashMap.newKeySet();
  private final List<AtomicInteger> calls = new ArrayList<>();
  private final List<CompletableFuture<Void>> callers = new ArrayList<>();
  private volatile boolean stopped;

  Crowd(List<App> shops, List<Row> rows) {
    for (App shop : shops) {
      for (int i = 0; i < CALLERS_IN_EACH; i++) {
        AtomicInteger count = new AtomicInteger();
        Random random = new Random(calls.size());
        calls.add(count);
        callers.add(
            CompletableFuture.runAsync(
                () -> keepCalling(shop, rows, random, count), work -> new Thread(work).start()));
      }
    }
  }

  /** Returns once every caller has finished several more calls. */
  void awaitRound() {
    List<Integer> before = calls.stream().map(AtomicInteger::get).toList();
    for (int i = 0; i < calls.size(); i++) {
      AtomicInteger count = calls.get(i);
      int wanted = before.get(i) + CALLS_IN_A_ROUND;
      Await.until(() -> "the crowd go on: " + surprises, () -> count.get() >= wanted);
    }
  }

  void dismiss() {
    stopped = true;
  }

  /** The wrong values and the exceptions that callers got. */
  Set<String> stop() {
    dismiss();
    callers.forEach(caller -> Await.result(() -> "the crowd's last calls", caller));
    return surprises;
  }

  private void keepCalling(App shop, List<Row> rows, Random random, AtomicInteger count) {
    while (!stopped) {
      Row row = rows.get(random.nextInt(rows.size()));
      boolean evicting = random.nextInt(3) == 0;
      Call call = shop.start(evicting ? "evict" : "find", row.id());
      if (call.failed() || (!evicting && !row.value().equals(call.outcome()))) {
        surprises.add(String.valueOf(call.outcome()));
      }
      count.incrementAndGet();
    }
  }
}
