package corral.discover;

/**
 * What a family is. It leans towards "not a cache", since jitter would shorten a session or a
 * lockout, while a cache that is passed over is only as it was.
 */
enum Verdict {
  CACHE(""),
  COUNTED("incremented or written under a condition, like a counter, a stock level or a lock"),
  UPDATED("written after a hit, like a counter, a cart or a session"),
  RENEWED("its TTL is renewed as it is read, like a session's"),
  CONSUMED("deleted after one read, like a captcha or a one-time code"),
  BLIND("written before any miss, like a session or a token"),
  NO_GAP("written at once after a miss, with no load in between"),
  ONLY_READ("no miss was followed by a write"),
  NEVER_HIT("loaded, but never read again");

  /** A real cache is now and then written through, or warmed. */
  private static final int LOADS_PER_STRAY_WRITE = 10;

  final String reason;

  Verdict(String reason) {
    this.reason = reason;
  }

  static Verdict of(Evidence seen) {
    long updates = seen.updates + seen.unexplained(seen.writesAfterHits);
    long blind = seen.unexplained(seen.blindWrites);
    if (seen.conditionalWrites > 0) {
      return COUNTED;
    } else if (seen.deletesAfterOneRead * 2 > seen.neededLoads + blind) {
      return CONSUMED;
    } else if (blind > updates && isCommon(blind, seen)) {
      return BLIND;
    } else if (isCommon(updates, seen) || updates * 2 > seen.hits) {
      return UPDATED;
    } else if (isCommon(seen.renewals, seen)) {
      return RENEWED;
    } else if (seen.loads() == 0) {
      return ONLY_READ;
    } else if (seen.loadsWithNoGap * 2 > seen.loads()) {
      return NO_GAP;
    }
    return seen.hits == 0 && seen.duplicateLoads == 0 ? NEVER_HIT : CACHE;
  }

  /** Whether there is evidence against a cache, and not merely too little for one. */
  boolean isState() {
    return this != CACHE && this != ONLY_READ && this != NEVER_HIT;
  }

  private static boolean isCommon(long writes, Evidence seen) {
    return writes * LOADS_PER_STRAY_WRITE > seen.neededLoads;
  }
}
