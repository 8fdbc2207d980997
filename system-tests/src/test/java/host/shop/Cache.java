package host.shop;

/** The helper class that most applications put around their Redis client. */
public interface Cache extends AutoCloseable {
  String get(String key);

  void put(String key, int seconds, String value);

  void delete(String key);

  @Override
  void close();
}
