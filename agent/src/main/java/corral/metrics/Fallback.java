package corral.metrics;

/** Why a call got less than full protection. */
public enum Fallback {
  LEASE_REFUSED("Redis refused a script or the lease's key, so the JVM coalesced on its own"),
  REDIS_FAILED("a command of Corral's failed or got no answer in time"),
  UNKNOWN_SERVER("the connection's server or database could not be known"),
  TOO_MANY_FLIGHTS("the limit of open flights was reached"),
  POOL_FULL("the connection pool could not make room for a waiter"),
  SITE_PAUSED("waits at the site ran out in three flights in a row"),
  NEVER_FILLS("the read came from a place that keeps missing and never fills"),
  ASYNC_READ("an async or pipelined Lettuce read could not be held"),
  UNCOPYABLE("the loader's result could not be copied safely");

  private final String help;

  Fallback(String help) {
    this.help = help;
  }

  public String help() {
    return help;
  }
}
