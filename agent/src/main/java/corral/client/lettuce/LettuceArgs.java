package corral.client.lettuce;

import static java.util.Objects.requireNonNull;

import corral.command.Args;
import corral.command.Ttl;
import corral.support.Members;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.DecoratedCommand;
import io.lettuce.core.protocol.RedisCommand;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command's arguments, each encoded by its codec only when asked for, and so never a value. */
final class LettuceArgs implements Args {
  private static final Field ARGUMENTS = Members.field(CommandArgs.class, "singularArguments");
  private static final Field CODEC = Members.field(CommandArgs.class, "codec");
  private static final Field OF_COMMAND =
      Members.field(io.lettuce.core.protocol.Command.class, "args");
  private static final Method ENCODE =
      Members.method(
          Members.type(CommandArgs.class, CommandArgs.class.getName() + "$SingularArgument"),
          "encode",
          ByteBuf.class);
  private static final int USUAL_LENGTH = 64;
  private static final int CRLF = 2;

  private final @Nullable CommandArgs<?, ?> source;
  private final List<Object> arguments;
  private final byte[] @Nullable [] encoded;

  LettuceArgs(@Nullable CommandArgs<?, ?> source) {
    this.source = source;
    this.arguments = source == null ? Collections.emptyList() : argumentsOf(source);
    this.encoded = new byte[arguments.size()][];
  }

  @Override
  public int count() {
    return arguments.size();
  }

  @Override
  public byte[] get(int index) {
    byte[] bytes = encoded[index];
    if (bytes == null) {
      ByteBuf bulk = Unpooled.buffer(USUAL_LENGTH);
      try {
        Members.call(ENCODE, arguments.get(index), bulk);
        bulk.skipBytes(bulk.bytesBefore((byte) '\n') + 1);
        bytes = new byte[bulk.readableBytes() - CRLF];
        bulk.readBytes(bytes);
      } finally {
        bulk.release();
      }
      encoded[index] = bytes;
    }
    return bytes;
  }

  /** Gives the command a copy of its arguments with this TTL, since the host may use them again. */
  void retime(RedisCommand<?, ?, ?> command, Ttl ttl) {
    RedisCommand<?, ?, ?> innermost = command;
    while (innermost instanceof DecoratedCommand) {
      innermost = ((DecoratedCommand<?, ?, ?>) innermost).getDelegate();
    }
    if (innermost instanceof io.lettuce.core.protocol.Command && innermost.getArgs() == source) {
      CommandArgs<?, ?> copy = new CommandArgs<>((RedisCodec<?, ?>) Members.get(CODEC, source));
      argumentsOf(copy).addAll(arguments.subList(0, ttl.index));
      copy.add(ttl.bytes());
      argumentsOf(copy).addAll(arguments.subList(ttl.index + 1, arguments.size()));
      Members.set(OF_COMMAND, innermost, copy);
    }
  }

  @SuppressWarnings("unchecked") // Its element type is not public.
  private static List<Object> argumentsOf(CommandArgs<?, ?> args) {
    return (List<Object>) requireNonNull(Members.get(ARGUMENTS, args));
  }
}
