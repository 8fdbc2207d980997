package host.loaders;

import host.Db;
import host.Settings;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Methods that are hard to weave. Each public one gives the row's title. It uses nothing that the
 * oldest class files lack, so that a test can give it their version.
 */
public class Awkward {
  private static final Object LOCK = new Object();

  public Awkward(Settings settings) {}

  public String wide(String id) {
    long number = Long.parseLong(id);
    double sum = sum((byte) -1, number, 0.5, 'c', 0.25f, true, (short) -2, number);
    return "title-".concat(String.valueOf((long) (sum - 0.75 - 'c' + 3)));
  }

  static double sum(byte b, long id, double d, char c, float f, boolean z, short s, long again) {
    long loaded = Long.parseLong(Db.load(String.valueOf(id)).substring("title-".length()));
    return z && id == again ? loaded + d + f + b + c + s : 0;
  }

  public String guarded(String id) {
    StringBuilder title = new StringBuilder();
    try {
      try {
        return String.valueOf(Integer.parseInt("no number"));
      } finally {
        title.append(Db.load(id));
      }
    } catch (NumberFormatException expected) {
      return title.toString();
    }
  }

  public String locking(String id) {
    String title = Db.load(id);
    synchronized (LOCK) {
      return title;
    }
  }

  public synchronized String exclusive(String id) {
    return Db.load(id);
  }

  /** Its first instruction is a jump's target, and it overwrites its parameter. */
  public String looping(String id) {
    do {
      id = Db.load(id);
    } while (!id.startsWith("title"));
    return id;
  }

  /** An object that is not yet constructed is on the stack across a branch. */
  public static String constructing(String id) {
    return new AtomicReference<>(id.isEmpty() ? "" : Db.load(id)).get();
  }

  public String throwing(String id) {
    try {
      return neverReturns(id);
    } catch (UnsupportedOperationException e) {
      return e.getMessage();
    }
  }

  String neverReturns(String id) {
    throw new UnsupportedOperationException(Db.load(id));
  }
}
