package corral.boot;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** The jar's three entry points. Each hands over at once to the isolated class loader. */
public final class Boot {
  private static @Nullable ClassLoader isolated;

  private Boot() {}

  /** Called for {@code -javaagent}. Whatever goes wrong, the host starts. */
  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    try {
      enter("corral.runtime.Agent", "premain", options, instrumentation);
    } catch (Throwable failure) {
      // The log itself may be what failed to load.
      System.err.println("corral - not started, so nothing is protected: " + failure);
    }
  }

  /** Called in a running JVM, once for each request of the command line. */
  public static void agentmain(@Nullable String request, Instrumentation instrumentation)
      throws Throwable {
    enter("corral.runtime.Control", "serve", request, instrumentation);
  }

  public static void main(String[] arguments) throws Throwable {
    Thread.currentThread().setContextClassLoader(isolated());
    isolated()
        .loadClass("corral.cli.Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  private static void enter(
      String type, String method, @Nullable String text, Instrumentation instrumentation)
      throws Throwable {
    Thread thread = Thread.currentThread();
    ClassLoader hosts = thread.getContextClassLoader();
    thread.setContextClassLoader(isolated());
    try {
      isolated()
          .loadClass(type)
          .getMethod(method, String.class, Instrumentation.class)
          .invoke(null, text == null ? "" : text, instrumentation);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    } finally {
      thread.setContextClassLoader(hosts);
    }
  }

  private static synchronized ClassLoader isolated() throws IOException, URISyntaxException {
    if (isolated == null) {
      isolated = new IsolatedLoader(Boot.class.getProtectionDomain());
    }
    return isolated;
  }
}
