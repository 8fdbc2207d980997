package host.guest;

import static java.util.concurrent.CompletableFuture.completedFuture;

import host.Settings;
import host.shop.LettuceSource;
import io.lettuce.core.codec.StringCodec;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** More async callers than a JVM could have threads, whose loads last until {@link #answer}. */
public class Crowd implements AutoCloseable {
  private final LettuceSource<String, String> redis;
  private final AtomicInteger loads = new AtomicInteger();
  private final CompletableFuture<String> source = new CompletableFuture<>();

  public Crowd(Settings settings) {
    redis = LettuceSource.of(settings, StringCodec.UTF8);
  }

  /** Spreads the callers over so many keys, and gives how many of them got a value. */
  public CompletableFuture<Long> ask(String prefix, String callers, String keys) {
    List<CompletableFuture<String>> calls =
        IntStream.range(0, Integer.parseInt(callers))
            .mapToObj(i -> find(prefix + i % Integer.parseInt(keys)))
            .toList();
    return CompletableFuture.allOf(calls.toArray(CompletableFuture<?>[]::new))
        .thenApply(all -> calls.stream().filter(call -> call.join() != null).count());
  }

  CompletableFuture<String> find(String key) {
    return redis
        .async()
        .get(key)
        .thenCompose(cached -> cached != null ? completedFuture(cached) : fill(key))
        .toCompletableFuture();
  }

  private CompletableFuture<String> fill(String key) {
    loads.incrementAndGet();
    return source.thenCompose(book -> redis.async().setex(key, 1000, book).thenApply(ok -> book));
  }

  /** The agent publishes its counters only once a client has been used. */
  public void warmUp() {
    redis.sync().get("unprotected");
  }

  public int loads() {
    return loads.get();
  }

  public void answer() {
    source.complete("title");
  }

  @Override
  public void close() {
    redis.shutDown();
  }
}
