package corral.bridge;

import org.jspecify.annotations.Nullable;

/** One Jedis connection. */
public interface JedisHook {
  /**
   * The socket is open, and a command is about to be written. Gives the arguments to write.
   *
   * @param command null from Jedis 4, where the arguments begin with it
   */
  Object sending(Object connection, @Nullable Object command, Object arguments);

  void sent(Object connection);

  /** A reply is about to be read. False if it is none of the hook's business. */
  boolean reading(Object connection) throws HostFailure;

  /** Gives the reply that the host is to see. It may wait. */
  @Nullable Object read(Object connection, @Nullable Object reply);

  void readFailed(Object connection, Throwable thrown);

  /**
   * A step has failed, perhaps before it began. This does no more of it than keeps the host's
   * replies apart from Corral's, and sends nothing new until the connection's state is known again.
   */
  void recover(Object connection, Step failed) throws HostFailure;

  enum Step {
    SENDING,
    SENT,
    READING,
    READ
  }

  /** The replies that come next are a pipeline's. */
  void readingMany();
}
