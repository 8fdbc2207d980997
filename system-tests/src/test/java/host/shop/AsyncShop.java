package host.shop;

import host.Db;
import host.Settings;
import io.lettuce.core.codec.StringCodec;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Cache-aside with no blocked thread but the database's. Its sites are stage, mono, flux and
 * joining.
 */
public class AsyncShop implements AutoCloseable {
  private final LettuceSource<String, String> redis;
  private final ExecutorService queries = Executors.newCachedThreadPool();

  public AsyncShop(Settings settings) {
    redis = LettuceSource.of(settings, StringCodec.UTF8);
  }

  public CompletionStage<String> stage(String id) {
    return redis
        .async()
        .get(key(id))
        .thenCompose(
            cached ->
                cached != null
                    ? CompletableFuture.completedFuture(cached)
                    : query(id)
                        .thenCompose(
                            book ->
                                redis
                                    .async()
                                    .setex(key(id), Shop.TTL_SECONDS, book)
                                    .thenApply(ok -> book)));
  }

  public Mono<String> mono(String id) {
    return redis.reactive().get(key(id)).switchIfEmpty(Mono.defer(() -> fill(id)));
  }

  public Flux<String> flux(String id) {
    return redis.reactive().get(key(id)).flux().switchIfEmpty(Mono.defer(() -> fill(id)));
  }

  public CompletionStage<String> subscribeToMono(String id) {
    return mono(id).toFuture();
  }

  public CompletionStage<String> subscribeToFlux(String id) {
    return flux(id).single().toFuture();
  }

  /** A blocking site that uses the async API. */
  public String joining(String id) {
    String book = redis.async().get(key(id)).toCompletableFuture().join();
    if (book == null) {
      book = Db.load(id);
      redis.async().setex(key(id), Shop.TTL_SECONDS, book).toCompletableFuture().join();
    }
    return book;
  }

  public CompletionStage<Long> evict(String id) {
    return redis.async().del(key(id));
  }

  /** A read from outside any site. */
  public CompletionStage<String> peek(String id) {
    return redis.async().get(key(id));
  }

  private Mono<String> fill(String id) {
    return Mono.fromFuture(query(id))
        .flatMap(book -> redis.reactive().setex(key(id), Shop.TTL_SECONDS, book).map(ok -> book));
  }

  private CompletableFuture<String> query(String id) {
    return CompletableFuture.supplyAsync(() -> Db.load(id), queries);
  }

  private static String key(String id) {
    return "async:" + id;
  }

  @Override
  public void close() {
    queries.shutdown();
    redis.shutDown();
  }
}
