package host;

import java.io.IOException;
import java.io.UncheckedIOException;

/** The host's side of the stand-in database, which lives in the test's JVM. */
public final class Db {
  private Db() {}

  /** Blocks on a socket, as a query does. Null where there is no such row. */
  public static String load(String id) {
    try (Wire wire = Wire.connect("host.database")) {
      wire.send(id);
      String[] answer = wire.receive();
      if (answer.length == 0) {
        throw new IllegalStateException("the database failed");
      }
      return answer[0];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
