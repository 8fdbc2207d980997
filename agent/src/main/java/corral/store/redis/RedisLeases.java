package corral.store.redis;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import corral.spi.Entry;
import corral.spi.Fill;
import corral.spi.Lease;
import corral.spi.LeaseStore;
import corral.spi.LeaseView;
import corral.spi.Mark;
import corral.spi.Need;
import corral.spi.PermitStore;
import corral.spi.StaleStore;
import corral.spi.StoreFailure;
import corral.spi.Swap;
import corral.support.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Leases and marks in one Redis database. The scripts say what their arguments mean. */
public final class RedisLeases implements LeaseStore {
  private final Redis before;
  private final Redis after;
  private final Supplier<Redis> later;
  private final boolean spansSlots;
  private final Backlog backlog;
  private @Nullable FieldIndexes indexes;

  /**
   * @param before takes what goes ahead of the host's command, and {@code after} all else
   * @param later gives, during the host's call, the way for whatever follows a reply
   */
  RedisLeases(
      Redis before, Redis after, Supplier<Redis> later, boolean spansSlots, Backlog backlog) {
    this.before = before;
    this.after = after;
    this.later = later;
    this.spansSlots = spansSlots;
    this.backlog = backlog;
  }

  /** For a read that has been answered on this connection. */
  public static LeaseStore on(Route route, Backlog backlog) {
    Redis timed = request -> request.send(route, backlog.clock);
    return new RedisLeases(timed, timed, route::background, route.spansSlots(), backlog)
        .with(route.fieldIndexes());
  }

  /** For a write, whose own requests are sent just before it and just after it. */
  public static LeaseStore around(Redis before, Redis after, Route route, Backlog backlog) {
    return new RedisLeases(before, after, route::background, false, backlog);
  }

  @Override
  public RedisLeases background() {
    Redis way = later.get();
    Redis timed = request -> request.send(way, backlog.clock);
    return new RedisLeases(timed, timed, () -> way, spansSlots, backlog).with(indexes);
  }

  @Override
  public StaleStore stale() {
    return new RedisCopies(this);
  }

  @Override
  public PermitStore permits() {
    return new RedisPermits(this);
  }

  private RedisLeases with(@Nullable FieldIndexes ofTheHash) {
    indexes = ofTheHash;
    return this;
  }

  @Override
  public CompletableFuture<List<LeaseView>> swap(List<Swap> swaps, long patienceNanos) {
    if (swaps.size() == 1 || spansSlots) {
      return swapAll(swaps, patienceNanos);
    }
    String server = swaps.get(0).entry.server;
    Batches batches = backlog.batches;
    return batches
        .find(server, request -> after.send(request.within(patienceNanos)))
        .thenCompose(
            found ->
                batches.areRuledOut(server)
                    ? completedFuture(Collections.<LeaseView>emptyList())
                    : swapAll(swaps, patienceNanos))
        .handle(
            (views, failure) -> {
              if (views != null && !views.isEmpty()) {
                return views;
              }
              // One script for each would take longer than most loads do.
              throw new CompletionException(
                  failure == null || batches.noteRefusal(server, failure)
                      ? new StoreFailure(StoreFailure.Kind.NO_BATCHES, "BATCH", null)
                      : failure instanceof CompletionException ? failure.getCause() : failure);
            });
  }

  private CompletableFuture<List<LeaseView>> swapAll(List<Swap> swaps, long patienceNanos) {
    Map<Swap, LeaseView> views = new ConcurrentHashMap<>();
    return run(
            Script.CLAIM_ALONE,
            select(swaps, RedisLeases::isPlainClaim),
            swap -> swap.entry,
            swap -> textAndLife(swap.next),
            patienceNanos,
            (swap, reply) -> {
              if (isOne(reply)) {
                views.put(swap, LeaseView.of(swap));
              }
            })
        .thenCompose(
            done ->
                run(
                    Script.SWAP,
                    select(swaps, swap -> !views.containsKey(swap)),
                    swap -> swap.entry,
                    RedisLeases::argumentsOf,
                    patienceNanos,
                    (swap, reply) -> views.put(swap, viewIn(reply))))
        .thenApply(done -> inOrder(swaps, views));
  }

  @Override
  public CompletableFuture<@Nullable LeaseView> poll(Entry entry, Need need, LeaseView seen) {
    return new LeasePoll(this, entry, need, seen).send();
  }

  @Override
  public CompletableFuture<List<Fill.Verdict>> filled(List<Fill> fills) {
    Map<Fill, Fill.Verdict> verdicts = new ConcurrentHashMap<>();
    RedisLeases rest = background();
    if (fills.size() > 1) {
      backlog.batches.findMeanwhile(fills.get(0).entry.server, () -> rest.after);
    }
    boolean alone = fills.stream().allMatch(fill -> fill.alone && fill.entry.field == null);
    CompletableFuture<?> judged =
        !alone
            ? judge(fills, verdicts)
            : run(
                    Script.FILL_ALONE,
                    fills,
                    fill -> fill.entry,
                    fill -> emptyList(),
                    Request.PATIENCE_NANOS,
                    (fill, reply) -> {
                      if (isOne(reply)) {
                        verdicts.put(fill, Fill.Verdict.FRESH);
                      } else {
                        fill.doubted = true;
                      }
                    })
                .thenCompose(
                    done ->
                        rest.judge(select(fills, fill -> !verdicts.containsKey(fill)), verdicts));
    return judged.thenApply(done -> inOrder(fills, verdicts));
  }

  @Override
  public CompletableFuture<Boolean> written(List<Entry> entries, String name) {
    return follow(entries, Script.WRITTEN, singletonList(name))
        .thenApply(reply -> reply instanceof List ? ((List<?>) reply).contains(1L) : isOne(reply));
  }

  @Override
  public CompletableFuture<?> deleted(List<Entry> entries, String name, long agoMillis) {
    List<String> shared = Arrays.asList(Long.toString(agoMillis), name);
    return backlog.send(entries, Script.DELETED, shared, before, later);
  }

  @Override
  public CompletableFuture<Boolean> finish(Fill fill, byte @Nullable [] value) {
    if (value == null || indexes == null) {
      return runFinish(fill, value == null ? "" : Bytes.sha1(value)).thenApply(RedisLeases::isOne);
    }
    // The value is noted first, so that the script's verdict shows it to be the fill.
    return indexes
        .removal
        .prepare()
        .thenCompose(
            remove ->
                runFinish(fill, Bytes.sha1(value))
                    .thenCompose(
                        reply ->
                            Objects.equals(reply, 2L)
                                ? remove.get()
                                : completedFuture(isOne(reply))));
  }

  private CompletableFuture<@Nullable Object> runFinish(Fill fill, String digest) {
    return ask(
        Script.FINISH.call(
            singletonList(fill.entry),
            entry -> entry,
            emptyList(),
            entry -> Arrays.asList(fill.token, fill.epoch, fill.lastChange, digest),
            indexes));
  }

  private CompletableFuture<Boolean> judge(List<Fill> fills, Map<Fill, Fill.Verdict> verdicts) {
    return run(
        Script.FILL,
        fills,
        fill -> fill.entry,
        fill ->
            Arrays.asList(
                fill.token,
                fill.epoch,
                fill.lastChange,
                Lease.ended(Lease.State.FILLED, fill.token, fill.loadMillis).text,
                fill.ofOwnChange ? "n" + fill.token : "n"),
        Request.PATIENCE_NANOS,
        (fill, reply) -> {
          List<?> parts = (List<?>) requireNonNull(reply);
          String delete = Request.text(parts.get(0));
          verdicts.put(
              fill, new Fill.Verdict(delete.isEmpty() ? null : delete, isOne(parts.get(1))));
        });
  }

  /**
   * Runs a script for each item. The first batch goes ahead, so that of two callers who claim the
   * same keys the one who wins it wins the rest too.
   */
  <T> CompletableFuture<Boolean> run(
      Script script,
      List<T> items,
      Function<T, Entry> entryOf,
      Function<T, List<String>> arguments,
      long patienceNanos,
      BiConsumer<T, @Nullable Object> onReply) {
    CompletableFuture<Boolean> first = null;
    CompletableFuture<Boolean> all = completedFuture(true);
    RedisLeases rest = this;
    for (List<T> batch : batches(script, items, entryOf)) {
      RedisLeases way = rest;
      Function<Boolean, CompletableFuture<Boolean>> send =
          earlier ->
              way.ask(
                      script
                          .call(batch, entryOf, emptyList(), arguments, indexes)
                          .within(patienceNanos))
                  .thenApply(
                      reply -> {
                        for (int i = 0; i < batch.size(); i++) {
                          onReply.accept(
                              batch.get(i),
                              batch.size() == 1 ? reply : ((List<?>) requireNonNull(reply)).get(i));
                        }
                        return true;
                      });
      if (first == null) {
        first = send.apply(true);
        all = first;
        rest = first.isDone() || batch.size() == items.size() ? this : background();
      } else {
        all =
            spansSlots
                ? all.thenCombine(first.thenCompose(send), Boolean::logicalAnd)
                : all.thenCompose(send);
      }
    }
    return all;
  }

  private <T> List<List<T>> batches(Script script, List<T> items, Function<T, Entry> entryOf) {
    if (items.size() <= 1) {
      return items.isEmpty() ? emptyList() : singletonList(items);
    }
    Map<Integer, List<T>> bySlot = new TreeMap<>();
    for (T item : items) {
      int slot = spansSlots ? RecordNames.slot(entryOf.apply(item)) : 0;
      bySlot.computeIfAbsent(slot, unused -> new ArrayList<>()).add(item);
    }
    int most = backlog.mostEntries(script, entryOf.apply(items.get(0)));
    List<List<T>> batches = new ArrayList<>();
    for (List<T> inSlot : bySlot.values()) {
      for (int from = 0; from < inSlot.size(); from += most) {
        batches.add(inSlot.subList(from, Math.min(inSlot.size(), from + most)));
      }
    }
    return batches;
  }

  /** Runs a script for each entry, behind the host's command. Gives the first reply. */
  CompletableFuture<@Nullable Object> follow(
      List<Entry> entries, Script script, List<String> shared) {
    return backlog.send(entries, script, shared, after, later);
  }

  CompletableFuture<@Nullable Object> ask(Request request) {
    after.send(request);
    return request.reply;
  }

  private static boolean isPlainClaim(Swap swap) {
    return swap.entry.field == null
        && !swap.need.isRefresh()
        && swap.expected == null
        && swap.epoch == null
        && swap.enlisted == null
        && swap.next != null
        && swap.next.isOpen();
  }

  private static List<String> argumentsOf(Swap swap) {
    List<String> arguments = new ArrayList<>();
    arguments.add(swap.expected == null ? "" : swap.expected.text);
    StringBuilder letters = new StringBuilder();
    swap.replaces.forEach(state -> letters.append(state.letter));
    arguments.add(letters.toString());
    // The script puts the mark of a field's hash in the place of the question mark.
    boolean ofField = swap.next != null && swap.entry.field != null;
    arguments.addAll(textAndLife(ofField ? requireNonNull(swap.next).withParent("?") : swap.next));
    arguments.add(Long.toString(swap.need.aboveMillis));
    arguments.add((swap.unlessPresent ? "p" : "") + (swap.awaits ? "w" : ""));
    arguments.add(Objects.toString(swap.epoch, ""));
    arguments.add(Objects.toString(swap.enlisted, ""));
    return arguments;
  }

  private static List<String> textAndLife(@Nullable Lease lease) {
    return lease == null
        ? Arrays.asList("", "")
        : Arrays.asList(lease.text, Long.toString(lease.lifeMillis()));
  }

  private static LeaseView viewIn(@Nullable Object reply) {
    List<?> parts = (List<?>) requireNonNull(reply);
    String text = Request.text(parts.get(1));
    Lease lease = text.isEmpty() ? null : new Lease(text);
    return new LeaseView(
        isOne(parts.get(0)),
        lease,
        lease == null ? 0 : Math.max(0, lease.lifeMillis() - (Long) parts.get(2)),
        isOne(parts.get(3)),
        (Long) parts.get(4),
        new Mark(
            Request.text(parts.get(5)), Request.text(parts.get(6)), Request.text(parts.get(7))));
  }

  static boolean isOne(@Nullable Object reply) {
    return Objects.equals(reply, 1L);
  }

  private static <T> List<T> select(List<T> items, Predicate<T> wanted) {
    List<T> selected = new ArrayList<>(items);
    selected.removeIf(wanted.negate());
    return selected;
  }

  static <K, V> List<V> inOrder(List<K> keys, Map<K, V> values) {
    List<V> ordered = new ArrayList<>(keys.size());
    keys.forEach(key -> ordered.add(requireNonNull(values.get(key))));
    return ordered;
  }
}
