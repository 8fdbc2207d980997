package bookshop;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The shop's queries. */
final class BookDao {
  private final DataSource database;

  BookDao(DataSource database) {
    this.database = database;
  }

  /** Takes 200 ms, whether or not there is such a book. */
  @Nullable Book load(long id) throws SQLException {
    List<Book> found =
        query("SELECT books.*, SLOW_WORK() FROM (VALUES 1) LEFT JOIN books ON id = ?", id);
    return found.isEmpty() ? null : found.get(0);
  }

  List<Book> newest(int count) throws SQLException {
    return query("SELECT * FROM books ORDER BY id DESC LIMIT ?", count);
  }

  private List<Book> query(String sql, long parameter) throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setLong(1, parameter);
      List<Book> books = new ArrayList<>();
      try (ResultSet row = statement.executeQuery()) {
        while (row.next() && row.getObject("id") != null) {
          books.add(
              new Book(
                  row.getLong("id"),
                  row.getString("title"),
                  row.getInt("price_cents"),
                  row.getBoolean("on_sale")));
        }
      }
      return books;
    }
  }
}
