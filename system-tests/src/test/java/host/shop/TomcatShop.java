package host.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import host.Settings;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Objects;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** A Jedis shop behind a servlet. {@link #find} plays the browser. */
public class TomcatShop implements AutoCloseable {
  private final Tomcat tomcat = new Tomcat();
  private final Shop shop;

  public TomcatShop(Settings settings) throws LifecycleException {
    shop = new JedisShop(settings);
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "books", new Books(shop));
    context.addServletMappingDecoded("/books", "books");
    tomcat.start();
  }

  public String find(String id) throws IOException {
    URI page =
        URI.create("http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/books?id=" + id);
    try (InputStream body = page.toURL().openStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  @Override
  public void close() throws LifecycleException {
    tomcat.stop();
    tomcat.destroy();
    shop.close();
  }

  @SuppressWarnings("serial") // Never serialized.
  private static final class Books extends HttpServlet {
    private final Shop shop;

    Books(Shop shop) {
      this.shop = shop;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      response
          .getWriter()
          .print(Objects.toString(shop.find(request.getParameter("id")), "not found"));
    }
  }
}
