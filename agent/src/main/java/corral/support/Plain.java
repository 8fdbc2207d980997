package corral.support;

import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Values that are nothing but their text, such as the ids from which keys are made. */
public final class Plain {
  private Plain() {}

  /** Null for any other object, none of whose code is run. */
  public static @Nullable String text(@Nullable Object value) {
    if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    }
    if (value == null || value instanceof String) {
      return String.valueOf(value);
    }
    boolean plain =
        value instanceof Boolean
            || value instanceof Character
            || value instanceof UUID
            || (value instanceof Number && value.getClass().getClassLoader() == null)
            || value.getClass().getName().startsWith("java.time.");
    return plain ? value.toString() : null;
  }

  /** The elements of an array of objects or of a JDK collection; null for anything else. */
  public static @Nullable Collection<?> elements(@Nullable Object value) {
    if (value instanceof Object[]) {
      return Arrays.asList((Object[]) value);
    }
    return value instanceof Collection && value.getClass().getClassLoader() == null
        ? (Collection<?>) value
        : null;
  }
}
