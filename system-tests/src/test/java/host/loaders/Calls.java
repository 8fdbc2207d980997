package host.loaders;

import host.Db;
import host.Settings;
import java.io.StringReader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;

/** Loaders, all named {@code load...}, with awkward arguments, results and endings. */
public class Calls {
  private final ThreadLocal<Boolean> inside = ThreadLocal.withInitial(() -> false);
  private final AtomicBoolean first = new AtomicBoolean(true);

  public Calls(Settings settings) {}

  /** Every argument is a new object. */
  public String byValue(String id, String page) {
    return loadQuery(
        new Query(id, new ArrayList<>(List.of("new"))),
        new int[][] {{Integer.parseInt(page)}},
        Map.of("sort", new String[] {"title"}),
        null);
  }

  public String outParameter(String id) {
    List<String> titles = new ArrayList<>();
    loadInto(id, titles);
    return String.join(",", titles);
  }

  public String loadRecursively(String id) {
    if (inside.get()) {
      return Db.load(id);
    }
    inside.set(true);
    try {
      return loadRecursively(id);
    } finally {
      inside.remove();
    }
  }

  public String checked(String id) {
    try {
      return loadOrThrow(id);
    } catch (SQLException e) {
      return "caught " + e.getSQLState();
    }
  }

  /** The first call waits to be interrupted. */
  public String loadInterruptibly(String id) throws InterruptedException {
    String title = Db.load(id);
    if (first.getAndSet(false)) {
      new CountDownLatch(1).await();
    }
    return title;
  }

  public String streamed(String id) {
    try (Scanner scanner = new Scanner(loadReader(id))) {
      return scanner.next();
    }
  }

  String loadQuery(Query query, int[][] pages, Map<String, String[]> options, Object nothing) {
    return Db.load(query.id()) + " page " + pages[0][0];
  }

  void loadInto(String id, List<String> titles) {
    titles.add(Db.load(id));
  }

  String loadOrThrow(String id) throws SQLException {
    try {
      return Db.load(id);
    } catch (IllegalStateException e) {
      throw new SQLException("no connection", "08001", e);
    }
  }

  StringReader loadReader(String id) {
    return new StringReader(Db.load(id));
  }

  record Query(String id, List<String> tags) {}
}
