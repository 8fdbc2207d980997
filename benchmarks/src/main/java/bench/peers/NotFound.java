package bench.peers;

import org.jspecify.annotations.Nullable;

/** A hand-written lock must cache "not found" too, or its callers would load one after another. */
final class NotFound {
  private NotFound() {}

  static String encode(@Nullable String book) {
    return book == null ? "" : book;
  }

  static @Nullable String decode(String cached) {
    return cached.isEmpty() ? null : cached;
  }
}
