package bench.hit;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.StatefulRedisConnectionImpl;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;

/** A hit through Lettuce's blocking API. */
public class LettuceHit extends Hit {
  private final ClientResources resources = ClientResources.create();
  private final RedisCommands<String, String> redis = connect(new StubWriter(resources));

  @Benchmark
  public String get() {
    return redis.get(key);
  }

  @Benchmark
  public String site() {
    return find(key);
  }

  String find(String wanted) {
    return redis.get(wanted);
  }

  @TearDown
  public void stopThreads() {
    resources.shutdown().syncUninterruptibly();
  }

  private static RedisCommands<String, String> connect(StubWriter writer) {
    var connection =
        new StatefulRedisConnectionImpl<>(writer, writer, StringCodec.UTF8, Duration.ofMinutes(1));
    connection.setOptions(ClientOptions.create());
    return connection.sync();
  }
}
