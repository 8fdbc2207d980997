package corral.bridge;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The calls that woven code makes. Each hands over to the isolated agent, and lets nothing that
 * goes wrong there reach the host, except a {@link HostFailure}.
 *
 * <p>There is one method for each hook, and no general one, so that every call site here sees a
 * single receiver type and the JIT can inline the path of a hit.
 */
public final class Bridge {
  /** What {@link #sharedResult} gives when the loader's own body is to run. */
  public static final Object PROCEED = new Object();

  private static volatile @Nullable Hooks installed;

  private Bridge() {}

  /** Called once, before any class is woven. */
  public static void install(Hooks hooks) {
    installed = hooks;
  }

  public static @Nullable SiteHook enterSite(int id, @Nullable Object self) {
    try {
      return hooks().enterSite(id, self);
    } catch (Throwable fault) {
      contain("entering a site", fault);
      return null;
    }
  }

  public static void siteArgument(@Nullable SiteHook call, @Nullable Object value) {
    if (call != null) {
      call.argument(value);
    }
  }

  /** A primitive, widened, or as its raw bits. */
  public static void siteArgument(@Nullable SiteHook call, long value) {
    if (call != null) {
      call.argument(value);
    }
  }

  public static @Nullable Object siteReturned(@Nullable Object result, @Nullable SiteHook call) {
    try {
      return call == null ? result : call.returned(result);
    } catch (Throwable fault) {
      contain("leaving a site", fault);
      return result;
    }
  }

  public static void siteThrew(Throwable thrown, @Nullable SiteHook call) {
    try {
      if (call != null) {
        call.threw();
      }
    } catch (Throwable fault) {
      contain("leaving a site", fault);
    }
  }

  public static @Nullable LoaderHook enterLoader(
      int id, @Nullable Object self, @Nullable Object[] arguments) {
    try {
      return hooks().enterLoader(id, self, arguments);
    } catch (Throwable fault) {
      contain("entering a loader", fault);
      return null;
    }
  }

  public static @Nullable Object sharedResult(@Nullable LoaderHook call) throws Throwable {
    try {
      return call == null ? PROCEED : call.sharedResult();
    } catch (HostFailure failure) {
      throw failure.thrown;
    } catch (Throwable fault) {
      contain("sharing a load", fault);
      return PROCEED;
    }
  }

  public static @Nullable Object loaderReturned(
      @Nullable Object result, @Nullable LoaderHook call) {
    try {
      return call == null ? result : call.returned(result);
    } catch (Throwable fault) {
      contain("leaving a loader", fault);
      return result;
    }
  }

  public static void loaderThrew(Throwable thrown, @Nullable LoaderHook call) {
    try {
      if (call != null) {
        call.threw(thrown);
      }
    } catch (Throwable fault) {
      contain("leaving a loader", fault);
    }
  }

  static Hooks hooks() {
    return requireNonNull(installed);
  }

  static void contain(String place, Throwable fault) {
    try {
      hooks().fault(place, fault);
    } catch (Throwable unloggable) {
      // Out of stack or memory: even the log must not fail the host's call.
    }
  }
}
