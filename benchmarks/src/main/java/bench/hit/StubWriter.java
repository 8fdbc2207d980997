package bench.hit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.protocol.DefaultEndpoint;
import io.lettuce.core.protocol.RedisCommand;
import io.lettuce.core.resource.ClientResources;
import java.nio.ByteBuffer;

/** Stands in for Lettuce's channel: it answers each command at once, on the caller's thread. */
final class StubWriter extends DefaultEndpoint {
  private final ByteBuffer value = ByteBuffer.wrap(Hit.VALUE.getBytes(US_ASCII));

  StubWriter(ClientResources resources) {
    super(ClientOptions.create(), resources);
  }

  @Override
  public <K, V, T> RedisCommand<K, V, T> write(RedisCommand<K, V, T> command) {
    command.getOutput().set(value.rewind());
    command.complete();
    return command;
  }
}
