package corral.bridge;

import org.jspecify.annotations.Nullable;

/** One call of a site. */
public interface SiteHook {
  /** Cannot fail. */
  void argument(@Nullable Object value);

  /** Cannot fail. */
  void argument(long bits);

  /** Gives what the site is to return. For a primitive or void, the result is merely not null. */
  @Nullable Object returned(@Nullable Object result);

  void threw();
}
