package host.operate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import host.Settings;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.JMException;
import javax.management.ObjectName;

/** Looks at its own JVM for what Corral has done there. It is an agent too, to see class files. */
public class Probe {
  private static final Map<Class<?>, Boolean> HOOKED = new ConcurrentHashMap<>();
  private static volatile Instrumentation instrumentation;

  public Probe(Settings unused) {}

  /** Loaded after Corral, it sees each class as Corral leaves it. */
  public static void agentmain(String options, Instrumentation given) {
    instrumentation = given;
    given.addTransformer(
        new ClassFileTransformer() {
          @Override
          public byte[] transform(
              ClassLoader loader,
              String name,
              Class<?> old,
              ProtectionDomain domain,
              byte[] bytes) {
            if (old != null) {
              HOOKED.put(old, new String(bytes, ISO_8859_1).contains("corral/bridge/"));
            }
            return null;
          }
        },
        true);
  }

  /**
   * Only the first call for a class retransforms it; later ones show what Corral has done since.
   */
  public boolean isHooked(String className) throws Exception {
    Class<?> type = Class.forName(className);
    if (!HOOKED.containsKey(type)) {
      instrumentation.retransformClasses(type);
    }
    return HOOKED.get(type);
  }

  public List<String> corralThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("corral"))
        .toList();
  }

  /** Null where there is no such bean. */
  public Object attribute(String bean, String name) throws JMException {
    var server = ManagementFactory.getPlatformMBeanServer();
    ObjectName object = new ObjectName(bean);
    return server.isRegistered(object) ? server.getAttribute(object, name) : null;
  }
}
