package corral.testing;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A model of the few commands that leases need, on a virtual clock. Scripts run as they are sent.
 * The simulation replays its commands on a real server, which keeps the model true.
 */
public final class MemoryRedis implements Store {
  private static final class Value {
    String text;
    final Map<String, String> fields = new LinkedHashMap<>();
    long expiry = Long.MAX_VALUE;
  }

  private final VirtualClock clock;
  private final Map<String, Value> values = new HashMap<>();

  public MemoryRedis(VirtualClock clock) {
    this.clock = clock;
  }

  public Set<String> keys() {
    values.values().removeIf(this::isExpired);
    return Set.copyOf(values.keySet());
  }

  @Override
  public Object call(List<String> words) {
    String command = words.get(0);
    if (command.equals("EVAL")) {
      return Lua.eval(words, this);
    }
    String key = words.get(1);
    List<String> args = words.subList(2, words.size());
    Value value = values.computeIfPresent(key, (unused, old) -> isExpired(old) ? null : old);
    return switch (command) {
      case "GET" -> value == null ? null : value.text;
      case "MGET" -> words.stream().skip(1).map(each -> call("GET", each)).toList();
      case "SET" -> set(key, args);
      case "EXISTS" -> count(value != null);
      case "DEL" -> count(values.remove(key) != null);
      case "PEXPIRE" -> count(value != null && expire(value, args.get(0)));
      case "PTTL" ->
          value == null
              ? -2L
              : value.expiry == Long.MAX_VALUE ? -1L : value.expiry - clock.millis();
      default -> onHash(command, key, value == null ? new Value() : value, args);
    };
  }

  private Object onHash(String command, String key, Value hash, List<String> args) {
    Map<String, String> fields = hash.fields;
    Object reply =
        switch (command) {
          case "HGET" -> fields.get(args.get(0));
          case "HMGET" -> args.stream().map(fields::get).toList();
          case "HEXISTS" -> count(fields.containsKey(args.get(0)));
          case "HLEN" -> (long) fields.size();
          case "HGETALL" ->
              fields.entrySet().stream()
                  .flatMap(field -> Stream.of(field.getKey(), field.getValue()))
                  .toList();
          case "HSET" -> put(fields, args);
          case "HMSET" -> {
            put(fields, args);
            yield "OK";
          }
          case "HSETNX" -> count(fields.putIfAbsent(args.get(0), args.get(1)) == null);
          case "HDEL" -> remove(fields, args);
          default -> throw new UnsupportedOperationException("the model has no " + command);
        };
    values.compute(key, (unused, old) -> fields.isEmpty() ? null : hash);
    return reply;
  }

  private String set(String key, List<String> args) {
    Value value = new Value();
    value.text = args.get(0);
    if (args.contains("PX")) {
      expire(value, args.get(args.indexOf("PX") + 1));
    }
    values.put(key, value);
    return "OK";
  }

  private boolean expire(Value value, String millis) {
    value.expiry = clock.millis() + Long.parseLong(millis);
    return true;
  }

  private boolean isExpired(Value value) {
    return clock.millis() > value.expiry;
  }

  private static long put(Map<String, String> fields, List<String> pairs) {
    long before = fields.size();
    for (int i = 0; i < pairs.size(); i += 2) {
      fields.put(pairs.get(i), pairs.get(i + 1));
    }
    return fields.size() - before;
  }

  private static long remove(Map<String, String> fields, List<String> names) {
    long before = fields.size();
    names.forEach(fields::remove);
    return before - fields.size();
  }

  private static long count(boolean one) {
    return one ? 1 : 0;
  }
}
