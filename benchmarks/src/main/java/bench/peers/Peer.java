package bench.peers;

import java.util.List;

/** One row of a table: a way to write the cache, and the agent's settings if it has the agent. */
public enum Peer {
  JEDIS("no protection"),
  POLLING_LOCK("polling lock"),
  SPRING_LOCK("Spring's locking writer"),
  REDISSON("Redisson"),
  JETCACHE("JetCache"),
  JETCACHE_REFRESH("JetCache with refresh"),
  CORRAL("Corral", Lines.KEYS),
  CORRAL_LOADER("Corral with loader, negative-ttl", Lines.KEYS, Lines.LOADER, "negative-ttl = 10s"),
  CORRAL_REFRESH("Corral with refresh", Lines.KEYS, "refresh = background"),
  LETTUCE("no protection on Lettuce"),
  CORRAL_LETTUCE("Corral on Lettuce", Lines.KEYS),
  SPRING("no agent"),
  CORRAL_SPRING("Corral", Lines.KEYS),
  CORRAL_SPRING_LOADER("Corral with an interface as loader", Lines.KEYS, Lines.CACHEABLE);

  private static final class Lines {
    static final String KEYS = "keys = book:*";
    static final String LOADER = "loader = bench.peers.Source#load";
    static final String CACHEABLE = "loader = bench.peers.Books#find";
  }

  public final String label;
  private final String settings;

  Peer(String label, String... settings) {
    this.label = label;
    this.settings = String.join("\n", settings);
  }

  public List<String> settings() {
    return settings.lines().map(line -> "rule.books." + line).toList();
  }

  public boolean hasAgent() {
    return !settings.isEmpty();
  }

  /** The unprotected peer that this one is measured against. */
  public Peer baseline() {
    return switch (this) {
      case LETTUCE, CORRAL_LETTUCE -> LETTUCE;
      case SPRING, CORRAL_SPRING, CORRAL_SPRING_LOADER -> SPRING;
      default -> JEDIS;
    };
  }

  public Books open(Books.Setup setup) {
    return switch (this) {
      case JEDIS, CORRAL, CORRAL_LOADER, CORRAL_REFRESH -> new JedisBooks(setup);
      case LETTUCE, CORRAL_LETTUCE -> new LettuceBooks(setup);
      case SPRING, CORRAL_SPRING, CORRAL_SPRING_LOADER -> SpringBooks.plain(setup);
      case SPRING_LOCK -> SpringBooks.locking(setup);
      case POLLING_LOCK -> new PollingLockBooks(setup);
      case REDISSON -> new RedissonBooks(setup);
      case JETCACHE -> new JetCacheBooks(setup, false);
      case JETCACHE_REFRESH -> new JetCacheBooks(setup, true);
    };
  }
}
