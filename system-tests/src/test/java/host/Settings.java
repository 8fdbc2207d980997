package host;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a test tells an application when it opens it. */
public final class Settings {
  private final Map<String, String> values = new HashMap<>();

  Settings(List<String> pairs) {
    for (String pair : pairs) {
      int equals = pair.indexOf('=');
      values.put(pair.substring(0, equals), pair.substring(equals + 1));
    }
  }

  public String get(String name) {
    return requireNonNull(values.get(name), name);
  }

  public String get(String name, String otherwise) {
    return values.getOrDefault(name, otherwise);
  }

  public int number(String name, int otherwise) {
    return values.containsKey(name) ? Integer.parseInt(get(name)) : otherwise;
  }

  /** One of single, replicated, sentinel and cluster. */
  public String topology() {
    return get("topology");
  }

  /** The server, with any user, password and database; or a cluster's node; or the sentinel. */
  public URI uri() {
    return URI.create(get("uri"));
  }
}
