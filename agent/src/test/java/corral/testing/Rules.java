package corral.testing;

import static org.assertj.core.api.Assertions.assertThat;

import corral.config.Config;
import corral.config.ConfigFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The one rule, {@code books}, that tests of the core run under. */
final class Rules {
  static final String NAME = "books";

  private static final Map<List<String>, Config> READ = new ConcurrentHashMap<>();

  private Rules() {}

  /** With these settings of the rule's own, such as {@code max-wait = 1s}. */
  static Config with(String... settings) {
    return READ.computeIfAbsent(List.of(settings), Rules::read);
  }

  private static Config read(List<String> settings) {
    List<String> lines = new ArrayList<>(List.of("defaults.jitter = 0%"));
    lines.add("rule.books.keys = book:*");
    lines.add("rule.books.site = shop.Books#find");
    settings.forEach(setting -> lines.add("rule.books." + setting));
    try {
      Path path = Files.write(Files.createTempFile("agent", ".properties"), lines);
      ConfigFile file = ConfigFile.read(path);
      Files.delete(path);
      assertThat(file.problems()).isEmpty();
      return file.config();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
