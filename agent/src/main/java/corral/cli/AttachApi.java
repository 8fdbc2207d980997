package corral.cli;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The JDK's attach API, by reflection: Java 8 keeps it in tools.jar, and a JRE has none. */
final class AttachApi {
  private final Class<?> machine;
  private final Class<?> descriptor;

  AttachApi() throws Failure, IOException {
    Path tools = Paths.get(System.getProperty("java.home")).resolveSibling("lib/tools.jar");
    ClassLoader loader = new URLClassLoader(new URL[] {tools.toUri().toURL()});
    try {
      machine = loader.loadClass("com.sun.tools.attach.VirtualMachine");
      descriptor = loader.loadClass("com.sun.tools.attach.VirtualMachineDescriptor");
    } catch (ClassNotFoundException e) {
      throw Failure.unreachable(
          "This Java ("
              + System.getProperty("java.home")
              + ") cannot attach to a process. Run the command with the java of a full JDK;"
              + " the application may stay on its JRE.");
    }
  }

  /** The main class and arguments of each JVM that announces itself, by its PID. */
  SortedMap<Long, String> list() throws Failure {
    SortedMap<Long, String> jvms = new TreeMap<>();
    try {
      for (Object jvm : (List<?>) machine.getMethod("list").invoke(null)) {
        jvms.put(
            Long.valueOf((String) descriptor.getMethod("id").invoke(jvm)),
            (String) descriptor.getMethod("displayName").invoke(jvm));
      }
    } catch (ReflectiveOperationException e) {
      throw Failure.unreachable("Cannot list the JVMs: " + reason(e));
    }
    return jvms;
  }

  /** Sends SIGQUIT to the process, which ends most programs that are not a JVM. */
  void loadAgent(long pid, Path jar, Path argument) throws Failure {
    try {
      Object jvm = machine.getMethod("attach", String.class).invoke(null, Long.toString(pid));
      try {
        machine
            .getMethod("loadAgent", String.class, String.class)
            .invoke(jvm, jar.toString(), argument.toString());
      } finally {
        machine.getMethod("detach").invoke(jvm);
      }
    } catch (ReflectiveOperationException e) {
      throw Failure.unreachable("Cannot attach to JVM " + pid + ": " + reason(e));
    }
  }

  private static String reason(ReflectiveOperationException e) {
    Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
    return String.valueOf(cause == null || cause.getMessage() == null ? cause : cause.getMessage())
        .trim();
  }
}
