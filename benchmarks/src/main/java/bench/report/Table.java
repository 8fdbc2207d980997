package bench.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A table in Markdown. */
public final class Table {
  private final List<String> lines = new ArrayList<>();

  public Table(String... headings) {
    row((Object[]) headings);
    lines.add("|" + "---|".repeat(headings.length));
  }

  /** A number is rounded to a whole one. */
  public void row(Object... cells) {
    lines.add(Stream.of(cells).map(Table::text).collect(joining(" | ", "| ", " |")));
  }

  public String markdown() {
    return String.join("\n", lines) + "\n";
  }

  public static String decimal(double number, int places) {
    return String.format(Locale.ROOT, "%,." + places + "f", number);
  }

  private static String text(Object cell) {
    return cell instanceof Number number
        ? decimal((double) Math.round(number.doubleValue()), 0)
        : cell.toString();
  }
}
