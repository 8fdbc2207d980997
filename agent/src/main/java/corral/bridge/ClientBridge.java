package corral.bridge;

import static corral.bridge.Bridge.contain;
import static corral.bridge.Bridge.hooks;
import static java.util.Objects.requireNonNull;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** As {@link Bridge}, for the code woven into Jedis, Lettuce and their connection pool. */
public final class ClientBridge {
  private ClientBridge() {}

  public static @Nullable JedisHook jedis(Object connection) {
    try {
      return hooks().jedis(connection);
    } catch (Throwable fault) {
      contain("Jedis", fault);
    }
    try {
      return hooks().knownJedis(connection);
    } catch (Throwable fault) {
      contain("Jedis", fault);
      return null;
    }
  }

  public static Object jedisSending(
      Object arguments, @Nullable Object command, @Nullable JedisHook hook, Object connection) {
    try {
      return hook == null ? arguments : hook.sending(connection, command, arguments);
    } catch (Throwable fault) {
      recover(JedisHook.Step.SENDING, hook, connection, fault);
      return arguments;
    }
  }

  public static void jedisSent(@Nullable JedisHook hook, Object connection) {
    try {
      if (hook != null) {
        hook.sent(connection);
      }
    } catch (Throwable fault) {
      recover(JedisHook.Step.SENT, hook, connection, fault);
    }
  }

  public static @Nullable JedisHook jedisReading(Object connection) throws Throwable {
    JedisHook hook = jedis(connection);
    try {
      return hook != null && hook.reading(connection) ? hook : null;
    } catch (HostFailure failure) {
      throw failure.thrown;
    } catch (Throwable fault) {
      Throwable hosts = recover(JedisHook.Step.READING, hook, connection, fault);
      if (hosts != null) {
        throw hosts;
      }
      return hook;
    }
  }

  public static @Nullable Object jedisRead(
      @Nullable Object reply, @Nullable JedisHook hook, Object connection) {
    try {
      return hook == null ? reply : hook.read(connection, reply);
    } catch (Throwable fault) {
      recover(JedisHook.Step.READ, hook, connection, fault);
      return reply;
    }
  }

  public static void jedisReadFailed(
      Throwable thrown, @Nullable JedisHook hook, Object connection) {
    try {
      if (hook != null) {
        hook.readFailed(connection, thrown);
      }
    } catch (Throwable fault) {
      recover(JedisHook.Step.READ, hook, connection, fault);
    }
  }

  /** Gives the failure of the connection itself, if recovery meets one. */
  private static @Nullable Throwable recover(
      JedisHook.Step step, @Nullable JedisHook hook, Object connection, Throwable fault) {
    contain(
        step == JedisHook.Step.SENDING || step == JedisHook.Step.SENT
            ? "sending with Jedis"
            : "reading with Jedis",
        fault);
    try {
      requireNonNull(hook).recover(connection, step);
    } catch (HostFailure failure) {
      return failure.thrown;
    } catch (Throwable again) {
      contain("Jedis", again);
    }
    return null;
  }

  public static void jedisReadingMany(Object connection) {
    try {
      JedisHook hook = hooks().jedis(connection);
      if (hook != null) {
        hook.readingMany();
      }
    } catch (Throwable fault) {
      contain("reading with Jedis", fault);
    }
  }

  public static @Nullable Object borrowing(Object pool) throws Throwable {
    try {
      PoolHook hook = hooks().isCrowded() ? hooks().pool(pool) : null;
      return hook == null ? Bridge.PROCEED : hook.borrowing(pool);
    } catch (HostFailure failure) {
      throw failure.thrown;
    } catch (Throwable fault) {
      contain("borrowing from a pool", fault);
      return Bridge.PROCEED;
    }
  }

  public static Object borrowed(Object resource, Object pool) throws Throwable {
    try {
      PoolHook hook = hooks().pool(pool);
      return hook == null ? resource : hook.borrowed(pool, resource);
    } catch (HostFailure failure) {
      throw failure.thrown;
    } catch (Throwable fault) {
      contain("borrowing from a pool", fault);
      return resource;
    }
  }

  public static LettuceHook.@Nullable Dispatch dispatching(Object connection, Object commands) {
    try {
      LettuceHook hook = hooks().lettuce(connection);
      return hook == null ? null : hook.dispatching(connection, commands);
    } catch (Throwable fault) {
      contain("sending with Lettuce", fault);
      return null;
    }
  }

  public static Object toDispatch(Object commands, LettuceHook.@Nullable Dispatch dispatch) {
    return dispatch == null ? commands : dispatch.toSend();
  }

  public static Object dispatched(Object result, LettuceHook.@Nullable Dispatch dispatch) {
    try {
      return dispatch == null ? result : dispatch.sent(result);
    } catch (Throwable fault) {
      contain("sending with Lettuce", fault);
      return result;
    }
  }

  public static void dispatchFailed(Throwable thrown, LettuceHook.@Nullable Dispatch dispatch) {
    try {
      if (dispatch != null) {
        dispatch.failed();
      }
    } catch (Throwable fault) {
      contain("sending with Lettuce", fault);
    }
  }

  public static @Nullable Object awaited(
      @Nullable Object result, Object future, long timeout, TimeUnit unit) {
    try {
      Object connection = hooks().connectionOfRead();
      LettuceHook hook = connection == null ? null : hooks().lettuce(connection);
      return connection == null || hook == null
          ? result
          : hook.awaited(connection, future, result, unit.toNanos(timeout));
    } catch (Throwable fault) {
      contain("reading with Lettuce", fault);
      return result;
    }
  }

  public static void awaitFailed(Throwable thrown, LettuceHook.@Nullable Dispatch none) {
    try {
      hooks().awaitFailed();
    } catch (Throwable fault) {
      contain("reading with Lettuce", fault);
    }
  }

  public static void autoFlush(Object connection, boolean on) {
    try {
      LettuceHook hook = hooks().lettuce(connection);
      if (hook != null) {
        hook.autoFlush(connection, on);
      }
    } catch (Throwable fault) {
      contain("flushing with Lettuce", fault);
    }
  }
}
