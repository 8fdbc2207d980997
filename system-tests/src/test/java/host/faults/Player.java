package host.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/**
 * Plays a script on one connection, and gives one line of replies for each of its lines.
 *
 * <p>A line is a command; or {@code PIPELINE}, {@code BURST}, {@code EXEC} or {@code DISCARD} and
 * the commands of that batch, separated by bars; or {@code WALK pattern}, a whole {@code SCAN}; or
 * {@code PAUSE millis}. A word with a colon is a key.
 */
public abstract class Player implements AutoCloseable {
  /** Marks the keys that may expire at any moment, which are left out of listings. */
  public static final String FLEETING = "fleeting";

  /** The site. It gives its replies through the list, so that its leases end as it returns. */
  public Object site(String script, List<String> replies) throws InterruptedException {
    play(script, replies);
    return null;
  }

  public String inside(String script) throws InterruptedException {
    List<String> replies = new ArrayList<>();
    site(script, replies);
    return String.join("\n", replies);
  }

  /** As {@link #site}, for the path that async callers take. */
  public CompletionStage<Object> asyncSite(String script, List<String> replies)
      throws InterruptedException {
    play(script, replies);
    return CompletableFuture.completedFuture(null);
  }

  public String async(String script) throws InterruptedException {
    List<String> replies = new ArrayList<>();
    var unused = asyncSite(script, replies);
    return String.join("\n", replies);
  }

  public String outside(String script) throws InterruptedException {
    List<String> replies = new ArrayList<>();
    play(script, replies);
    return String.join("\n", replies);
  }

  abstract Object run(String[] words);

  abstract Object batch(String kind, List<String[]> commands);

  /** Adds one page's keys, and gives the next cursor. */
  abstract String scan(String cursor, String pattern, Collection<Object> keys);

  @Override
  public abstract void close();

  private void play(String script, List<String> replies) throws InterruptedException {
    for (String line : script.split("\n", -1)) {
      try {
        replies.add(text(step(line)));
      } catch (RuntimeException e) {
        replies.add(text(e));
      }
    }
  }

  private Object step(String line) throws InterruptedException {
    List<String[]> commands =
        Stream.of(line.split(" \\| ", -1)).map(command -> command.split(" ", -1)).toList();
    String[] first = commands.get(0);
    if (commands.size() > 1) {
      return batch(first[0], commands.subList(1, commands.size()));
    }
    if (first[0].equals("PAUSE")) {
      Thread.sleep(Long.parseLong(first[1]));
      return "";
    }
    return first[0].equals("WALK") ? walk(first[1]) : run(first);
  }

  private Set<Object> walk(String pattern) {
    Set<Object> keys = new TreeSet<>();
    String cursor = "0";
    do {
      cursor = scan(cursor, pattern, keys);
    } while (!cursor.equals("0"));
    return keys;
  }

  static String[] arguments(String[] words) {
    return Arrays.copyOfRange(words, 1, words.length);
  }

  /** Lists of keys are sorted, since each server has an order of its own. */
  static String text(Object reply) {
    if (reply instanceof Collection<?> many) {
      List<String> texts = many.stream().map(Player::text).toList();
      return texts.stream().allMatch(text -> text.matches("[a-z]+:\\S+"))
          ? texts.stream().filter(key -> !key.contains(FLEETING)).sorted().toList().toString()
          : texts.toString();
    }
    return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(reply);
  }
}
