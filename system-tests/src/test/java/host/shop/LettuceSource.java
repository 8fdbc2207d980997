package host.shop;

import host.Settings;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ReadFrom;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.cluster.api.reactive.RedisClusterReactiveCommands;
import io.lettuce.core.cluster.api.sync.RedisClusterCommands;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.masterslave.MasterSlave;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** One shared connection from any Lettuce. Settings: timeout (milliseconds), readFrom. */
public record LettuceSource<K, V>(
    AbstractRedisClient client,
    RedisClusterCommands<K, V> sync,
    RedisClusterAsyncCommands<K, V> async,
    RedisClusterReactiveCommands<K, V> reactive) {
  private static final ClientResources RESOURCES = DefaultClientResources.create();

  public static <K, V> LettuceSource<K, V> of(Settings settings, RedisCodec<K, V> codec) {
    RedisURI uri = uri(settings);
    if (settings.topology().equals("cluster")) {
      RedisClusterClient client = RedisClusterClient.create(RESOURCES, uri);
      var connection = client.connect(codec);
      return new LettuceSource<>(
          client, connection.sync(), connection.async(), connection.reactive());
    }
    RedisClient client = client(settings);
    StatefulRedisConnection<K, V> connection;
    if (settings.topology().equals("replicated")) {
      // The one name for it that every version has.
      var replicated = MasterSlave.connect(client, codec, uri);
      replicated.setReadFrom(ReadFrom.valueOf(settings.get("readFrom", "master")));
      connection = replicated;
    } else {
      connection = client.connect(codec);
    }
    return new LettuceSource<>(
        client, connection.sync(), connection.async(), connection.reactive());
  }

  public static RedisClient client(Settings settings) {
    return RedisClient.create(RESOURCES, uri(settings));
  }

  private static RedisURI uri(Settings settings) {
    RedisURI uri =
        settings.topology().equals("sentinel")
            ? RedisURI.Builder.sentinel(
                    settings.uri().getHost(), settings.uri().getPort(), settings.get("primary"))
                .build()
            : RedisURI.create(settings.uri());
    uri.setTimeout(Duration.ofMillis(settings.number("timeout", 30_000)));
    return uri;
  }

  public void shutDown() {
    client.shutdown(0, 10, TimeUnit.SECONDS);
  }
}
