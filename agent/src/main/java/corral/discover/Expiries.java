package corral.discover;

import java.util.LinkedHashMap;
import java.util.Map;

/** The TTLs of a family's fills, and the most entries that are due in any one second. */
final class Expiries {
  private static final int RECENT_SECONDS = 8;

  long shortestTtlMillis;
  long longestTtlMillis;
  int mostInOneSecond;

  private final Map<Long, Integer> dueBySecond = new LinkedHashMap<>(2, 0.75f, true);

  void add(long nowMillis, long ttlMillis) {
    widen(ttlMillis);
    count(nowMillis / 1000 + ttlMillis / 1000, 1);
  }

  void add(Expiries other) {
    widen(other.shortestTtlMillis);
    widen(other.longestTtlMillis);
    mostInOneSecond = Math.max(mostInOneSecond, other.mostInOneSecond);
    other.dueBySecond.forEach(this::count);
  }

  private void widen(long ttlMillis) {
    if (ttlMillis > 0 && (shortestTtlMillis == 0 || ttlMillis < shortestTtlMillis)) {
      shortestTtlMillis = ttlMillis;
    }
    longestTtlMillis = Math.max(longestTtlMillis, ttlMillis);
  }

  private void count(long second, int entries) {
    mostInOneSecond = Math.max(mostInOneSecond, dueBySecond.merge(second, entries, Integer::sum));
    if (dueBySecond.size() > RECENT_SECONDS) {
      dueBySecond.remove(dueBySecond.keySet().iterator().next());
    }
  }
}
