package host.guest;

import host.Db;
import host.Settings;
import host.shop.Cache;
import host.shop.JedisShop;
import host.shop.LettuceShop;
import host.shop.LettuceSource;
import io.netty.util.concurrent.FastThreadLocal;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** A web application that cleans up after itself, so that with no agent it can be collected. */
@SuppressWarnings("serial") // Never serialized.
public class BookServlet extends HttpServlet {
  private static final ThreadLocal<Id> REQUEST = new InheritableThreadLocal<>();

  private Settings settings;
  private boolean lettuce;
  private Cache cache;

  @Override
  public void init() {
    settings = (Settings) getServletContext().getAttribute("settings");
    lettuce = settings.get("client").equals("Lettuce");
    cache = lettuce ? LettuceShop.cache(settings) : JedisShop.cache(settings);
    leaveThread();
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String prefix = request.getParameter("prefix");
    Id id = new Id(request.getParameter("id"));
    REQUEST.set(id);
    try {
      response
          .getWriter()
          .print(prefix.equals("peek") ? cache.get("book:" + id.text) : find(prefix, id));
    } catch (IllegalStateException e) {
      response.getWriter().print("failed");
    } finally {
      REQUEST.remove();
      leaveThread();
    }
  }

  private String find(String prefix, Id id) {
    String key = prefix + ":" + id.text;
    String title = cache.get(key);
    if (title == null) {
      Book book = load(id);
      if (book != null) {
        title = book.title;
        cache.put(key, 1000, title);
      }
    }
    return title;
  }

  Book load(Id id) {
    Book book = new Book();
    book.title = Db.load(id.text);
    return book.title == null ? null : book;
  }

  @Override
  public void destroy() {
    cache.close();
    if (lettuce) {
      var client = LettuceSource.client(settings);
      client.shutdown();
      client.getResources().shutdown(0, 10, TimeUnit.SECONDS).awaitUninterruptibly();
    }
    leaveThread();
  }

  private void leaveThread() {
    if (lettuce) {
      FastThreadLocal.removeAll();
    }
  }

  /** Classes of the application's own, for the agent to compare and to copy. */
  record Id(String text) {}

  static final class Book {
    String title;
  }
}
