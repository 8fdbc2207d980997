package bench.hit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules under which a hit is measured. All the globs begin as the key does. */
enum Rules {
  NO_AGENT("no agent", 0, false),
  ONE("1 rule", 0, true),
  HUNDRED("100 rules", 99, true),
  UNMATCHED("key under none of 100 rules", 100, false);

  static final String MATCHING = "books";

  final String label;
  final boolean matches;
  private final int others;

  Rules(String label, int others, boolean matches) {
    this.label = label;
    this.others = others;
    this.matches = matches;
  }

  /** The rule that matches comes last. */
  List<String> settings(@Nullable String site) {
    List<String> lines = new ArrayList<>();
    for (int n = 0; n < others; n++) {
      lines.add("rule.other" + n + ".keys = shop:cache" + n + ":*");
    }
    if (matches) {
      lines.add("rule." + MATCHING + ".keys = shop:book:*");
      if (site != null) {
        lines.add("rule." + MATCHING + ".site = " + site);
      }
    }
    return lines;
  }
}
