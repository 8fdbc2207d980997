package host;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The main class of every forked JVM. It opens applications, and calls their public methods by
 * name, each call on a thread of its own. It exits when the test hangs up.
 *
 * <p>An application has a public constructor that takes {@link Settings}. Its methods take strings,
 * or one array of them. A result goes back as text; a {@link CompletionStage}, once it is complete.
 */
public final class Launcher {
  private final Map<String, Object> apps = new ConcurrentHashMap<>();
  private final Callers callers = new Callers();
  private final Wire wire;

  private Launcher(Wire wire) {
    this.wire = wire;
    apps.put("jvm", this);
  }

  public static void main(String[] arguments) throws Exception {
    Launcher launcher = new Launcher(Wire.connect("host.control"));
    try {
      while (true) {
        String[] request = launcher.wire.receive();
        launcher.callers.start(request[0], () -> launcher.serve(request));
      }
    } catch (IOException hungUp) {
      if (!Boolean.getBoolean("host.return")) {
        System.exit(0);
      }
    }
  }

  /** Takes a name, a class, a class path for a child loader or null, and settings. */
  public void open(String... words) throws Exception {
    ClassLoader loader = Launcher.class.getClassLoader();
    if (words[2] != null) {
      List<URL> urls = new ArrayList<>();
      for (String entry : words[2].split(File.pathSeparator, -1)) {
        urls.add(new File(entry).toURI().toURL());
      }
      loader = new URLClassLoader(urls.toArray(new URL[0]), loader);
    }
    Settings settings = new Settings(Arrays.asList(words).subList(3, words.length));
    if (!settings.get("trust", "").isEmpty()) {
      System.setProperty("javax.net.ssl.trustStore", settings.get("trust"));
      System.setProperty("javax.net.ssl.trustStorePassword", settings.get("trustPassword"));
    }
    Thread.currentThread().setContextClassLoader(loader);
    apps.put(
        words[0], loader.loadClass(words[1]).getConstructor(Settings.class).newInstance(settings));
  }

  public void close(String name) throws Exception {
    if (apps.remove(name) instanceof AutoCloseable app) {
      app.close();
    }
  }

  public long parked() {
    return callers.count(Callers::isParked);
  }

  public long blocked() {
    return callers.count(Callers::isBlocked);
  }

  public void interrupt(String call) {
    callers.interrupt(call);
  }

  /** Takes the call's number, the application, the method and its arguments. */
  private void serve(String[] request) {
    try {
      Object result =
          invoke(apps.get(request[1]), request[2], Arrays.copyOfRange(request, 3, request.length));
      if (result instanceof CompletionStage<?> stage) {
        var unused = stage.whenComplete((value, failure) -> reply(request[0], value, failure));
      } else {
        reply(request[0], result, null);
      }
    } catch (ReflectiveOperationException | RuntimeException e) {
      reply(request[0], null, e);
    } finally {
      Thread.currentThread().setContextClassLoader(Launcher.class.getClassLoader());
    }
  }

  private static Object invoke(Object app, String name, String[] arguments)
      throws ReflectiveOperationException {
    Thread.currentThread().setContextClassLoader(app.getClass().getClassLoader());
    for (Method method : app.getClass().getMethods()) {
      if (method.getName().equals(name) && method.isVarArgs()) {
        return method.invoke(app, (Object) arguments);
      }
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        return method.invoke(app, (Object[]) arguments);
      }
    }
    throw new NoSuchMethodException(name);
  }

  private void reply(String call, Object result, Throwable failure) {
    try {
      if (failure == null) {
        wire.send(call, result == null ? null : result.toString());
      } else if (failure instanceof InvocationTargetException
          || failure instanceof CompletionException) {
        reply(call, null, failure.getCause());
      } else {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        wire.send(call, failure.toString(), trace.toString());
      }
    } catch (IOException hungUp) {
      // The main thread sees the same, and exits.
    }
  }
}
