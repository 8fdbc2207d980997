package bookshop.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Stands in for the shop's slow upstream, and counts its calls. */
final class RatingsService implements AutoCloseable {
  private final AtomicLong calls = new AtomicLong();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  RatingsService() throws IOException {
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext("/stars/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  long takeCalls() {
    return calls.getAndSet(0);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    calls.incrementAndGet();
    try (exchange) {
      Thread.sleep(Traffic.QUERY_MILLIS);
      byte[] stars = "4.5".getBytes(UTF_8);
      exchange.sendResponseHeaders(200, stars.length);
      exchange.getResponseBody().write(stars);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
