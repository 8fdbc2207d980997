package corral.traffic;

/** Makes up to a connection pool for the connections that its parked waiters hold. */
public interface Room {
  /** False if there is no room for another waiter. Otherwise {@link #leave} must follow. */
  boolean enter();

  /** Looks after blocked borrowers. False once the pool cannot grow, and the waiters must go. */
  boolean tend();

  void leave();
}
