package bookshop;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.SQLException;
import java.util.concurrent.Executors;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;

/** A shop with a Redis cache and no protection. Set it up with -Dport, -Dredis and -Dratings. */
public final class Bookshop {
  private static final int CONNECTIONS = 128;

  private Bookshop() {}

  public static void main(String[] args) throws IOException, SQLException {
    JedisPoolConfig poolConfig = new JedisPoolConfig();
    poolConfig.setMaxTotal(CONNECTIONS);
    poolConfig.setMaxIdle(CONNECTIONS);
    JedisPool redis =
        new JedisPool(
            poolConfig, URI.create(System.getProperty("redis", "redis://127.0.0.1:6379")));
    BookService books = new BookService(redis, new BookDao(Database.open(CONNECTIONS)));
    RatingsClient ratings =
        new RatingsClient(URI.create(System.getProperty("ratings", "http://127.0.0.1:8090/")));

    System.setProperty("sun.net.httpserver.nodelay", "true");
    InetSocketAddress address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.getInteger("port", 8080));
    HttpServer server = HttpServer.create(address, CONNECTIONS);
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext("/", new Routes(books, ratings));
    server.start();
    System.out.println("The bookshop is open on port " + server.getAddress().getPort());
  }
}
