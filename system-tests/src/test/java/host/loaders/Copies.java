package host.loaders;

import host.Db;
import host.Settings;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** A loader whose result is mutable at every level, and callers who spoil what they get. */
public class Copies {
  private final Set<Object> seen =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  public Copies(Settings settings) {}

  /** The title, if the book is whole and no part of it has been given to another caller. */
  public String find(String id) {
    Book book = load(id).orElseThrow();
    Author author = book.authors.get(0);
    List<Object> parts =
        List.of(book, author, author.books(), book.printed, book.cover, book.prices);
    boolean own = parts.stream().allMatch(seen::add);
    boolean whole =
        author.books().get(0) == book
            && book.printed.getNanos() == 123_456_789
            && book.cover[0] == 7
            && book.prices.keySet().toString().equals("[USD, EUR]");
    String title = book.title;
    book.title = "spoiled";
    book.cover[0] = 0;
    book.prices.clear();
    author.books().clear();
    return own && whole ? title : "own: " + own + ", whole: " + whole;
  }

  Optional<Book> load(String id) {
    return Optional.of(new Book(Db.load(id)));
  }

  record Author(UUID id, LocalDate born, List<Book> books) {}

  static final class Book {
    final List<Author> authors =
        List.of(new Author(UUID.randomUUID(), LocalDate.EPOCH, new ArrayList<>()));
    final Timestamp printed = Timestamp.valueOf("2001-02-03 04:05:06.123456789");
    final byte[] cover = {7};
    final Map<String, BigDecimal> prices = new TreeMap<>(Comparator.reverseOrder());
    String title;

    Book(String title) {
      this.title = title;
      authors.get(0).books().add(this);
      prices.putAll(Map.of("EUR", BigDecimal.ONE, "USD", BigDecimal.TEN));
    }
  }
}
