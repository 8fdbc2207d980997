package corral.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** Reads settings from text, with no file. */
final class Texts {
  private Texts() {}

  static ConfigFile parse(String... lines) {
    try {
      return new Parser().parse(String.join("\n", lines));
    } catch (Mistake refused) {
      throw new AssertionError(refused);
    }
  }

  /** The settings, which must hold no mistake. */
  static Config config(String... lines) {
    ConfigFile file = parse(lines);
    assertThat(file.problems()).isEmpty();
    return file.config();
  }

  static Rule rule(String... lines) {
    return config(lines).rules().get(0);
  }

  static List<String> names(Config config) {
    return config.rules().stream().map(Rule::name).toList();
  }

  static String ruleFor(Config config, String key) {
    Rule rule = config.ruleFor(key.getBytes(UTF_8));
    return rule == null ? null : rule.name();
  }
}
