package corral.client.jedis;

import static java.util.Objects.requireNonNull;

import corral.command.Args;
import corral.command.Command;
import corral.lease.Request;
import corral.support.Bytes;
import corral.support.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.args.Rawable;
import redis.clients.jedis.commands.ProtocolCommand;

/** A view of the command that a connection is sending. Each connection has one, for all of them. */
abstract class JedisArgs implements Args {
  static JedisArgs create() {
    return JedisApi.MODERN ? new Modern() : new Legacy();
  }

  /** Turns to this command, and gives its name. */
  abstract byte[] view(@Nullable Object command, Object arguments);

  /** Lets go of the host's values. */
  abstract void clear();

  /**
   * Jedis's own arguments with one replaced. They are a copy, since a retry sends the host's again.
   */
  abstract Object with(int index, byte[] value);

  /** The command, as one of Corral's own. */
  Request copy(Command command) {
    List<String> words = new ArrayList<>();
    words.add(command.name);
    for (int i = 0; i < count(); i++) {
      words.add(Bytes.latin(get(i)));
    }
    return new Request(0, words);
  }

  private static final class Modern extends JedisArgs {
    private static final MethodHandle WORDS =
        Members.getter(Members.field(CommandArguments.class, "args"));
    private static final ArrayList<?> NONE = new ArrayList<>();

    private ArrayList<?> words = NONE;

    @Override
    byte[] view(@Nullable Object command, Object arguments) {
      words = (ArrayList<?>) Members.read(WORDS, arguments);
      return get(-1);
    }

    @Override
    public int count() {
      return words.size() - 1;
    }

    @Override
    public byte[] get(int index) {
      return ((Rawable) words.get(index + 1)).getRaw();
    }

    @Override
    void clear() {
      words = NONE;
    }

    @Override
    Object with(int index, byte[] value) {
      CommandArguments copy = new CommandArguments((ProtocolCommand) words.get(0));
      for (int i = 0; i < count(); i++) {
        copy.add(i == index ? value : words.get(i + 1));
      }
      return copy;
    }
  }

  private static final class Legacy extends JedisArgs {
    private static final byte[][] NONE = {};
    private static final MethodHandle NAME = nameOfCommand();

    private byte[][] words = NONE;

    /** Jedis 2 has an enum with a field, and Jedis 3 an interface with a method. */
    private static MethodHandle nameOfCommand() {
      for (Method send : Connection.class.getDeclaredMethods()) {
        if (send.getName().equals("sendCommand") && send.getParameterCount() == 2) {
          Class<?> type = send.getParameterTypes()[0];
          if (type.isEnum()) {
            return Members.getter(Members.field(type, "raw"));
          }
          try {
            return MethodHandles.lookup()
                .unreflect(type.getMethod("getRaw"))
                .asType(MethodType.methodType(Object.class, Object.class));
          } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
          }
        }
      }
      throw new NoSuchMethodError("sendCommand");
    }

    @Override
    byte[] view(@Nullable Object command, Object arguments) {
      words = (byte[][]) arguments;
      return (byte[]) Members.read(NAME, requireNonNull(command));
    }

    @Override
    public int count() {
      return words.length;
    }

    @Override
    public byte[] get(int index) {
      return words[index];
    }

    @Override
    void clear() {
      words = NONE;
    }

    @Override
    Object with(int index, byte[] value) {
      byte[][] copy = words.clone();
      copy[index] = value;
      return copy;
    }
  }
}
