package corral.store.redis;

import static java.util.Objects.requireNonNull;

import corral.spi.Entry;
import corral.store.redis.ScriptText.Form;
import corral.support.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One of the Lua scripts beside this class. Each is sent whole, so a flushed script cache is no
 * fault, and is written for one entry; a batch runs it in a loop.
 *
 * <p>The first key is always the entry, used or not. A proxy routes a script by that key, so even
 * one that ignores hash tags keeps an entry's records on the entry's own server.
 */
public enum Script {
  CLAIM_ALONE,
  SWAP,
  FILL_ALONE,
  FILL,
  FINISH,
  WRITTEN,
  DELETED,
  COPY,
  FIND_COPY,
  LOAD_ENDED,
  PERMITS;

  /** Bounds the time for which one script occupies the server. */
  private static final int MAX_KEYS = 1000;

  /** Shared by all requests, of which thousands may be queued at once. */
  private static final Map<String, byte[]> BYTES = new ConcurrentHashMap<>();

  @SuppressWarnings("ImmutableEnumChecker") // A cache.
  private final Map<Form, ScriptText> texts = new ConcurrentHashMap<>();

  static byte[] bytesOf(String source) {
    return BYTES.computeIfAbsent(source, Bytes::fromLatin);
  }

  /** Whether this is the script's text, in any of its forms. */
  public boolean hasSource(String source) {
    return texts.values().stream()
        .anyMatch(text -> source.equals(text.single) || source.equals(text.batch));
  }

  int mostEntries(Entry sample) {
    return MAX_KEYS / text(sample, null).keys.size();
  }

  /** The entries are all strings or all fields, and {@code arguments} leaves out the field. */
  <T> Request call(
      List<T> items,
      Function<T, Entry> entryOf,
      List<String> shared,
      Function<T, List<String>> arguments) {
    return call(items, entryOf, shared, arguments, null);
  }

  /** The same, for fields of one hash that may have indexes. */
  <T> Request call(
      List<T> items,
      Function<T, Entry> entryOf,
      List<String> shared,
      Function<T, List<String>> arguments,
      @Nullable FieldIndexes indexes) {
    ScriptText text = text(entryOf.apply(items.get(0)), indexes);
    List<String> words = new ArrayList<>();
    words.add("EVAL");
    words.add(items.size() == 1 ? text.single : text.batch);
    words.add(Integer.toString(items.size() * text.keys.size()));
    for (T item : items) {
      text.keys.forEach(role -> words.add(keyFor(role, entryOf.apply(item), indexes)));
    }
    words.addAll(shared);
    for (T item : items) {
      words.addAll(arguments.apply(item));
      if (text.arguments.contains("FIELD")) {
        words.add(requireNonNull(entryOf.apply(item).field));
      }
      if (text.arguments.contains("NOW")) {
        words.add(Long.toString(System.currentTimeMillis()));
      }
    }
    return new Request(3, words);
  }

  private ScriptText text(Entry entry, @Nullable FieldIndexes indexes) {
    return texts.computeIfAbsent(
        entry.field == null ? Form.STRING : indexes == null ? Form.FIELD : Form.INDEXED,
        form -> new ScriptText(name().toLowerCase(Locale.ROOT).replace('_', '-'), form));
  }

  private static String keyFor(String role, Entry entry, @Nullable FieldIndexes indexes) {
    switch (role) {
      case "LEASE":
        return RecordNames.lease(entry);
      case "MARK":
        return RecordNames.mark(entry);
      case "OUT":
        return RecordNames.leadersOut(entry);
      case "KEPT":
        return RecordNames.keptValue(entry);
      case "COPY":
        return RecordNames.copy(entry);
      case "TRY":
        return RecordNames.lastTry(entry);
      case "WHOLE":
        return RecordNames.copy(entry.whole());
      case "PARENT":
        return RecordNames.mark(entry.whole());
      case "DUE":
        return requireNonNull(indexes).due;
      case "IDLE":
        return requireNonNull(indexes).idle;
      default:
        return entry.key.toString();
    }
  }
}
