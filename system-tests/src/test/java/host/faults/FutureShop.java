package host.faults;

import host.Db;
import host.Settings;
import host.shop.LettuceSource;
import host.shop.Shop;
import io.lettuce.core.codec.StringCodec;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** {@link Shop}'s methods and keys, on Lettuce's futures. */
public class FutureShop implements AutoCloseable {
  private final LettuceSource<String, String> redis;
  private final ExecutorService queries = Executors.newCachedThreadPool();

  public FutureShop(Settings settings) {
    redis = LettuceSource.of(settings, StringCodec.UTF8);
  }

  public CompletionStage<String> find(String id) {
    return peek(id)
        .thenCompose(book -> book == null ? fill(id) : CompletableFuture.completedFuture(book));
  }

  public CompletionStage<String> peek(String id) {
    return redis.async().get("book:" + id);
  }

  public CompletionStage<Long> evict(String id) {
    return redis.async().del("book:" + id);
  }

  private CompletionStage<String> fill(String id) {
    return CompletableFuture.supplyAsync(() -> Db.load(id), queries)
        .thenCompose(
            book ->
                redis.async().setex("book:" + id, Shop.TTL_SECONDS, book).thenApply(ok -> book));
  }

  @Override
  public void close() {
    queries.shutdown();
    redis.shutDown();
  }
}
