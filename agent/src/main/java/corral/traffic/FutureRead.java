package corral.traffic;

/** A read with a future that can be held: an {@link AsyncRead} or a {@link JoinedRead}. */
public interface FutureRead {}
