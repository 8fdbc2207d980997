package corral.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@link Script}'s file, made into what is sent for one form of entry. A JVM's first miss waits
 * for that, so it uses no scanner or formatter, which load the JDK's locale data.
 *
 * <p>A file names its keys and arguments in comments at its top, and those names become literal
 * {@code KEYS[n]} and {@code ARGV[n]}. {@code SHARED} arguments are sent once for a batch. A line
 * that ends in {@code -- string} or {@code -- field} is for that kind of entry alone, one that ends
 * in {@code -- indexed} for a field with {@link FieldIndexes}, and {@code -- include NAME} stands
 * for another file.
 */
final class ScriptText {
  private static final Pattern NAME = Pattern.compile("[A-Z_]+");
  private static final Pattern NEEDLESS_SPACE =
      Pattern.compile("('[^']*')| ?(==|~=|[=,<>+]|\\.\\.(?= ?')|(?<=') ?\\.\\.) ?");

  enum Form {
    STRING,
    FIELD,
    INDEXED
  }

  final List<String> keys = new ArrayList<>();
  final List<String> shared = new ArrayList<>();
  final List<String> arguments = new ArrayList<>();
  final String single;
  final String batch;

  ScriptText(String file, Form form) {
    String code = read(file, form);
    if (form != Form.INDEXED) {
      keys.removeAll(Arrays.asList("DUE", "IDLE"));
      arguments.remove("NOW");
    }
    if (form == Form.STRING) {
      keys.removeAll(Arrays.asList("PARENT", "WHOLE"));
      arguments.remove("FIELD");
    }
    List<String> all = new ArrayList<>(shared);
    all.addAll(arguments);
    single = tightened(numbered(code, all));
    String call =
        "one({"
            + slice("KEYS[k+", keys.size())
            + "},{"
            + slice("ARGV[", shared.size())
            + slice("ARGV[a+", arguments.size())
            + "})";
    batch =
        ("local function one(KEYS,ARGV) " + single + " end local replies,a={}," + shared.size())
            + (" for k=0,#KEYS-1," + keys.size() + " do replies[#replies+1]=" + call + " or 0")
            + (" a=a+" + arguments.size() + " end return replies");
  }

  private String read(String file, Form form) {
    List<String> code = new ArrayList<>();
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                requireNonNull(Script.class.getResourceAsStream(file + ".lua")), UTF_8))) {
      for (String text = lines.readLine(); text != null; text = lines.readLine()) {
        String line = text.trim();
        List<String> words = Arrays.asList(line.split(" ", -1));
        if (line.startsWith("-- include ")) {
          code.add(read(words.get(2), form));
        } else if (line.startsWith("-- KEYS: ")) {
          keys.addAll(words.subList(2, words.size()));
        } else if (line.startsWith("-- SHARED: ")) {
          shared.addAll(words.subList(2, words.size()));
        } else if (line.startsWith("-- ARGV: ")) {
          arguments.addAll(words.subList(2, words.size()));
        } else if (!line.startsWith("--") && isFor(form, line)) {
          int comment = line.indexOf(" -- ");
          code.add(comment < 0 ? line : line.substring(0, comment));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return String.join(" ", code);
  }

  private static boolean isFor(Form form, String line) {
    return line.endsWith("-- indexed")
        ? form == Form.INDEXED
        : !line.endsWith(form == Form.STRING ? "-- field" : "-- string");
  }

  private String numbered(String code, List<String> allArguments) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Matcher name = NAME.matcher(code); name.find(); ) {
      int key = keys.indexOf(name.group());
      int argument = allArguments.indexOf(name.group());
      if (key >= 0 || argument >= 0) {
        result.append(code, copied, name.start());
        result.append(key >= 0 ? "KEYS[" + (key + 1) : "ARGV[" + (argument + 1)).append(']');
        copied = name.end();
      }
    }
    return result.append(code, copied, code.length()).toString();
  }

  private static String tightened(String code) {
    return NEEDLESS_SPACE.matcher(code).replaceAll("$1$2");
  }

  private static String slice(String prefix, int count) {
    StringBuilder elements = new StringBuilder();
    for (int i = 1; i <= count; i++) {
      elements.append(prefix).append(i).append("],");
    }
    return elements.toString();
  }
}
