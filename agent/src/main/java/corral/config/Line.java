package corral.config;

import java.util.ArrayList;
import java.util.List;

/**
 * One key and value in .properties syntax, both still with their escapes. java.util.Properties
 * would lose the order, the line numbers and the duplicates, and turn a glob's \* into a wildcard.
 */
final class Line {
  final int number;
  final String key;
  final String value;

  private Line(int number, String text) {
    int keyEnd = 0;
    while (keyEnd < text.length()
        && !isSeparator(text.charAt(keyEnd))
        && !Text.isSpace(text.charAt(keyEnd))) {
      keyEnd = Math.min(text.length(), keyEnd + (text.charAt(keyEnd) == '\\' ? 2 : 1));
    }
    int valueStart = Text.skipSpaces(text, keyEnd);
    if (valueStart < text.length() && isSeparator(text.charAt(valueStart))) {
      valueStart++;
    }
    this.number = number;
    this.key = text.substring(0, keyEnd);
    this.value = Text.trim(text.substring(valueStart));
  }

  static List<Line> split(String file) {
    List<Line> lines = new ArrayList<>();
    StringBuilder joined = new StringBuilder();
    int firstNumber = 0;
    // The added line ends close a last line that has none, or that ends in a backslash.
    String text = file + "\n\n";
    for (int start = 0, number = 1; start < text.length(); number++) {
      int end = start;
      while (text.charAt(end) != '\n' && text.charAt(end) != '\r') {
        end++;
      }
      String part = text.substring(Text.skipSpaces(text, start), end);
      start = end + (text.startsWith("\r\n", end) ? 2 : 1);
      if (joined.length() == 0) {
        if (part.isEmpty() || part.charAt(0) == '#' || part.charAt(0) == '!') {
          continue;
        }
        firstNumber = number;
      }
      int continuation = continuation(part);
      joined.append(part, 0, continuation < 0 ? part.length() : continuation);
      if (continuation < 0) {
        lines.add(new Line(firstNumber, joined.toString()));
        joined.setLength(0);
      }
    }
    return lines;
  }

  /** The value, unless it has a fault that no setting allows. */
  String checkedValue() throws Mistake {
    if (key.indexOf(0xfffd) >= 0 || value.indexOf(0xfffd) >= 0) {
      throw new Mistake("this line is not UTF-8; save the file as UTF-8");
    }
    if (value.isEmpty()) {
      throw new Mistake("has no value; give one after =, or remove the line");
    }
    if (value.charAt(0) == '=') {
      throw new Mistake("has a second =; remove it");
    }
    if (Text.isQuote(value.charAt(0))) {
      throw new Mistake("quotes would be part of the value; remove them");
    }
    for (int at = 0; at < value.length(); at++) {
      boolean marker =
          value.charAt(at) == '#'
              || value.charAt(at) == ';'
              || value.startsWith("//", at)
              || value.startsWith("! ", at);
      if (marker
          && (at == 0 || (Text.isSpace(value.charAt(at - 1)) && !Text.isEscaped(value, at - 1)))) {
        throw new Mistake(
            value.substring(at),
            "would be part of the value; put a comment on a line of its own, after #");
      }
    }
    return value;
  }

  /**
   * The index of a backslash that joins the next line on, even with stray spaces after it, or -1.
   */
  private static int continuation(String part) {
    int end = part.length();
    while (end > 0 && Text.isSpace(part.charAt(end - 1))) {
      end--;
    }
    return Text.isEscaped(part, end) ? end - 1 : -1;
  }

  private static boolean isSeparator(char c) {
    return c == '=' || c == ':';
  }
}
