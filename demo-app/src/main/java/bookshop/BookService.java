package bookshop;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.Pipeline;

/** Books, read through the cache. */
final class BookService {
  private static final int TTL_SECONDS = 600;
  private static final int SALE_TTL_SECONDS = 3;

  private final ObjectMapper json = new ObjectMapper();
  private final JedisPool redis;
  private final BookDao dao;

  BookService(JedisPool redis, BookDao dao) {
    this.redis = redis;
    this.dao = dao;
  }

  @Nullable Book find(long id) throws IOException, SQLException {
    try (Jedis jedis = redis.getResource()) {
      String cached = jedis.get(key(id));
      if (cached != null) {
        return json.readValue(cached, Book.class);
      }
      Book book = dao.load(id);
      if (book != null) {
        jedis.setex(key(id), ttl(book), json.writeValueAsString(book));
      }
      return book;
    }
  }

  /** Caches the newest books ahead of their readers, as a job might after each deployment. */
  int preloadNewest() throws IOException, SQLException {
    List<Book> books = dao.newest(1000);
    try (Jedis jedis = redis.getResource();
        Pipeline pipeline = jedis.pipelined()) {
      for (Book book : books) {
        pipeline.setex(key(book.id()), ttl(book), json.writeValueAsString(book));
      }
    }
    return books.size();
  }

  private static String key(long id) {
    return "book:" + id;
  }

  /** A sale's price may change at any moment. */
  private static int ttl(Book book) {
    return book.onSale() ? SALE_TTL_SECONDS : TTL_SECONDS;
  }
}
