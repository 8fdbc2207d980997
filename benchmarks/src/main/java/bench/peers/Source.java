package bench.peers;

import org.jspecify.annotations.Nullable;

/** The slow thing behind the cache. */
public interface Source {
  /** Null where there is no such row. */
  @Nullable String load(String id);
}
