package corral.metrics;

import com.sun.net.httpserver.HttpServer;
import corral.support.Threads;
import io.prometheus.metrics.config.PrometheusProperties;
import io.prometheus.metrics.exporter.httpserver.MetricsHandler;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;

/**
 * Serves {@code /metrics}. The client's own {@code HTTPServer} is not used: it sets system
 * properties that would change the time-outs of the host's HTTP servers.
 */
final class Endpoint {
  private final String address;
  private final int port;
  private final HttpServer server;
  private final ExecutorService threads = Threads.pool("metrics", 4, 100);

  Endpoint(String address, int port, Supplier<Status> status) throws IOException {
    this.address = address;
    this.port = port;
    PrometheusRegistry registry = new PrometheusRegistry();
    registry.register((MultiCollector) () -> Snapshots.of(status.get()));
    // The default settings would come from the host's system properties and environment.
    MetricsHandler handler = new MetricsHandler(PrometheusProperties.builder().build(), registry);
    server = HttpServer.create();
    server.createContext("/metrics", handler);
    server.setExecutor(threads);
    try {
      server.bind(new InetSocketAddress(address, port), 0);
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
    // The server's own thread is a daemon only if the one that starts it is.
    CompletableFuture.runAsync(server::start, threads).join();
  }

  boolean isAt(String otherAddress, int otherPort) {
    return address.equals(otherAddress) && port == otherPort;
  }

  void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
