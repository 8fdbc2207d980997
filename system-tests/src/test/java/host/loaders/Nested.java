package host.loaders;

import host.Db;
import host.Settings;

/** Loaders that call each other. Each loads its first row, and then has its second loaded. */
public class Nested {
  public Nested(Settings settings) {}

  public String book(String id) {
    return Db.load(id);
  }

  public String author(String id) {
    return Db.load(id);
  }

  public String bookThenBook(String id, String other) {
    return Db.load(id) + book(other);
  }

  public String bookThenAuthor(String id, String other) {
    return Db.load(id) + author(other);
  }

  public String authorThenBook(String id, String other) {
    return Db.load(id) + book(other);
  }

  public String impatient(String id) {
    return Db.load(id);
  }
}
