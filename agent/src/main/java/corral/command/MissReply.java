package corral.command;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a read's reply says that there is no such entry, whether raw or decoded by a client. */
public enum MissReply {
  NIL,
  /** A list with a nil for each entry that is missing. */
  NIL_EACH,
  ZERO,
  EMPTY;

  public boolean says(@Nullable Object reply, int entry) {
    if (this == NIL) {
      return reply == null;
    }
    if (this == ZERO) {
      return Long.valueOf(0).equals(reply) || Boolean.FALSE.equals(reply);
    }
    if (this == NIL_EACH) {
      return reply instanceof List
          && entry < ((List<?>) reply).size()
          && ((List<?>) reply).get(entry) == null;
    }
    return reply instanceof Map
        ? ((Map<?, ?>) reply).isEmpty()
        : reply instanceof Collection && ((Collection<?>) reply).isEmpty();
  }

  /** The miss to hand over in place of this hit of one string or field, for an early refresh. */
  public @Nullable Object inPlaceOf(@Nullable Object hit) {
    if (this != ZERO) {
      return null;
    }
    return hit instanceof Boolean ? (Object) false : (Object) 0L;
  }
}
