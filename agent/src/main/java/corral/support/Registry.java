package corral.support;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives hooked methods the numbers that their woven code carries. A name keeps its number. */
public final class Registry<T> {
  private final Map<String, Integer> ids = new HashMap<>();
  private final List<T> items = new CopyOnWriteArrayList<>();

  /** Puts the item in the place of any earlier one of that name. */
  public synchronized int register(String name, T item) {
    Integer id = ids.get(name);
    if (id != null) {
      items.set(id, item);
      return id;
    }
    items.add(item);
    ids.put(name, items.size() - 1);
    return items.size() - 1;
  }

  public T get(int id) {
    return items.get(id);
  }
}
