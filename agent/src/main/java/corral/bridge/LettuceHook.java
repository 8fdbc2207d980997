package corral.bridge;

import org.jspecify.annotations.Nullable;

/** One copy of Lettuce. */
public interface LettuceHook {
  /** The sending of one command, or of one collection of them. */
  interface Dispatch {
    /** What is sent in their place. Cannot fail. */
    Object toSend();

    /** Gives what the host gets back. */
    Object sent(Object result);

    void failed();
  }

  @Nullable Dispatch dispatching(Object connection, Object commands);

  /** A blocking read has its result. Gives the one that the host is to see. It may wait. */
  @Nullable Object awaited(
      Object connection, Object future, @Nullable Object result, long timeoutNanos);

  void autoFlush(Object connection, boolean on);
}
