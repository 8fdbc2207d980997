package corral.command;

import corral.support.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A TTL among a command's arguments, and its jitter. */
public final class Ttl {
  private static final long NOT_AN_INTEGER = Long.MIN_VALUE;

  /** Longer numbers come near to what Redis refuses, and jitter must not make one acceptable. */
  private static final int MAX_DIGITS = 15;

  private static final String[] CONDITIONS = {
    "NX", "XX", "IFEQ", "IFNE", "IFDEQ", "IFDNE", "FNX", "FXX"
  };

  /** Named as the options of {@code SET} are. */
  enum Unit {
    EX(1000, false),
    PX(1, false),
    EXAT(1000, true),
    PXAT(1, true);

    final int millis;
    final boolean absolute;

    Unit(int millis, boolean absolute) {
      this.millis = millis;
      this.absolute = absolute;
    }
  }

  /** Where a command keeps its TTL: as its second argument, or among its options. */
  static final class Place {
    private final @Nullable Unit secondArgument;
    private final int firstOption;

    private Place(@Nullable Unit secondArgument, int firstOption) {
      this.secondArgument = secondArgument;
      this.firstOption = firstOption;
    }

    @Nullable Ttl find(Args args) {
      if (secondArgument != null) {
        return at(args, 1, secondArgument);
      }
      for (Unit unit : Unit.values()) {
        int option = option(args, unit.name());
        if (option >= 0) {
          return at(args, option + 1, unit);
        }
      }
      return null;
    }

    boolean hasCondition(Args args) {
      for (String condition : CONDITIONS) {
        if (secondArgument == null && option(args, condition) >= 0) {
          return true;
        }
      }
      return false;
    }

    private int option(Args args, String name) {
      for (int i = firstOption; i < args.count() && !Bytes.isWord(args.get(i), "FIELDS"); i++) {
        if (Bytes.isWord(args.get(i), name)) {
          return i;
        }
      }
      return -1;
    }
  }

  /** The argument that holds the number. */
  public final int index;

  private final long value;
  private final Unit unit;

  private Ttl(int index, long value, Unit unit) {
    this.index = index;
    this.value = value;
    this.unit = unit;
  }

  static Place second(Unit unit) {
    return new Place(unit, 0);
  }

  static Place optionsFrom(int index) {
    return new Place(null, index);
  }

  private static @Nullable Ttl at(Args args, int index, Unit unit) {
    long value = index < args.count() ? integer(args.get(index)) : NOT_AN_INTEGER;
    return value == NOT_AN_INTEGER ? null : new Ttl(index, value, unit);
  }

  public long millisFromNow() {
    return value * unit.millis - (unit.absolute ? System.currentTimeMillis() : 0);
  }

  /** Whether an {@code EXPIRE} compares TTLs, so that jitter could change its reply. */
  public boolean isCompared(Args args) {
    for (int i = index + 1; i < args.count(); i++) {
      if (Bytes.isWord(args.get(i), "GT") || Bytes.isWord(args.get(i), "LT")) {
        return true;
      }
    }
    return false;
  }

  /**
   * Shortens the TTL by a whole number of its own units: by at most {@code share} of it, and never
   * to zero.
   *
   * @param random from 0 up to but not including 1
   */
  public Ttl shortened(double share, double random) {
    long units = millisFromNow() / unit.millis;
    long most = Math.max(0, Math.min(units - 1, (long) (units * share)));
    return new Ttl(index, value - (long) (random * (most + 1)), unit);
  }

  public byte[] bytes() {
    return Bytes.of(value);
  }

  /** Parses as strictly as Redis does: no plus sign, no space and no leading zero. */
  public static long integer(byte[] text) {
    if (text.length > MAX_DIGITS) {
      return NOT_AN_INTEGER;
    }
    try {
      long value = Long.parseLong(Bytes.latin(text));
      return Arrays.equals(Bytes.of(value), text) ? value : NOT_AN_INTEGER;
    } catch (NumberFormatException e) {
      return NOT_AN_INTEGER;
    }
  }
}
