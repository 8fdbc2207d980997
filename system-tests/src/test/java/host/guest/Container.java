package host.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import host.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;

/** A Tomcat with no Redis client of its own, whose threads outlive its web applications. */
public class Container {
  private final Tomcat tomcat = new Tomcat();
  private final Map<String, WeakReference<ClassLoader>> loaders = new ConcurrentHashMap<>();
  private final Settings settings;

  public Container(Settings settings) throws LifecycleException {
    this.settings = settings;
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.getHost();
    tomcat.start();
  }

  public void deploy(String path, String directory) {
    Context context = new StandardContext();
    context.setPath(path);
    context.setDocBase(directory);
    context.addServletContainerInitializer(
        (classes, servlets) -> servlets.setAttribute("settings", settings), null);
    context.addLifecycleListener(new Tomcat.FixContextListener());
    Tomcat.addServlet(context, "books", "host.guest.BookServlet").setLoadOnStartup(1);
    context.addServletMappingDecoded("/books", "books");
    tomcat.getHost().addChild(context);
    loaders.put(path, new WeakReference<>(context.getLoader().getClassLoader()));
  }

  public void undeploy(String path) {
    tomcat.getHost().removeChild(tomcat.getHost().findChild(path));
  }

  /** Plays the browser. */
  public String get(String path, String prefix, String id) throws IOException {
    int port = tomcat.getConnector().getLocalPort();
    URI page =
        URI.create("http://127.0.0.1:%d%s/books?prefix=%s&id=%s".formatted(port, path, prefix, id));
    try (InputStream body = page.toURL().openStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  public boolean isCollected(String path) {
    System.gc();
    return loaders.get(path).refersTo(null);
  }
}
