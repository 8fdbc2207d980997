package host.loaders;

import static java.util.concurrent.CompletableFuture.completedFuture;

import host.Settings;
import host.shop.LettuceSource;
import io.lettuce.core.codec.StringCodec;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Cache-aside on Lettuce's futures, with a loader that returns one. Setting: prefix. */
public class AsyncCatalog implements AutoCloseable {
  private final LettuceSource<String, String> redis;
  private final String prefix;

  public AsyncCatalog(Settings settings) {
    redis = LettuceSource.of(settings, StringCodec.UTF8);
    prefix = settings.get("prefix") + ":";
  }

  public CompletionStage<String> find(String id) {
    return redis
        .async()
        .get(prefix + id)
        .thenCompose(
            cached ->
                cached != null
                    ? completedFuture(cached)
                    : load(id).thenCompose(book -> save(id, book)));
  }

  CompletableFuture<String> load(String id) {
    return Promises.query(id);
  }

  private CompletionStage<String> save(String id, String book) {
    return book == null
        ? completedFuture(null)
        : redis.async().setex(prefix + id, 1000, book).thenApply(ok -> book);
  }

  @Override
  public void close() {
    redis.shutDown();
  }
}
