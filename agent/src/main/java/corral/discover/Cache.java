package corral.discover;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A proposed rule, with its evidence. */
public final class Cache {
  public String name = "";

  /** Escaped, as the value of a {@code keys} line. */
  public String keys = "";

  /** Null where the site is better left to be learned. */
  public @Nullable String site;

  public List<String> sitesSeen = new ArrayList<>();
  public boolean async;
  public long hits;
  public long misses;
  public long neededLoads;
  public long duplicateLoads;
  public long meanLoadMillis;
  public long longestLoadMillis;

  /** Zero where no fill had a TTL. */
  public long shortestTtlMillis;

  public long longestTtlMillis;
  public int mostExpiringInOneSecond;
  public int[] neededByBar = {};
  public int[] duplicateByBar = {};

  Cache() {}

  Cache(String name, Globs keys, Evidence seen, boolean mayNameSite, Findings run) {
    this.name = name;
    this.keys = keys.toString();
    this.async = seen.missesOnEventLoops > 0;
    this.site = mayNameSite && !async ? seen.sites.only() : null;
    this.sitesSeen.addAll(seen.sites.methods);
    this.hits = seen.hits;
    this.misses = seen.misses;
    this.neededLoads = seen.neededLoads;
    this.duplicateLoads = seen.duplicateLoads;
    this.meanLoadMillis = seen.loadMicros / seen.loads() / 1000;
    this.longestLoadMillis = seen.longestLoadMicros / 1000;
    this.shortestTtlMillis = seen.expiries.shortestTtlMillis;
    this.longestTtlMillis = seen.expiries.longestTtlMillis;
    this.mostExpiringInOneSecond = seen.expiries.mostInOneSecond;
    this.neededByBar = Timeline.cut(seen.timeline.needed, run.bars());
    this.duplicateByBar = Timeline.cut(seen.timeline.duplicate, run.bars());
  }

  public long loads() {
    return neededLoads + duplicateLoads;
  }
}
