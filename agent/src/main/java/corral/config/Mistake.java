package corral.config;

/** Text that cannot be understood. The message gives the cause and the mend. */
final class Mistake extends Exception {
  private static final long serialVersionUID = 1;
  private static final int MAX_QUOTED = 80;

  Mistake(String message) {
    super(message, null, false, false);
  }

  /** A mistake that starts by quoting the text at fault. */
  Mistake(String text, String complaint) {
    this('"' + shorten(text) + "\" " + complaint);
  }

  static String shorten(String text) {
    return text.length() <= MAX_QUOTED ? text : text.substring(0, MAX_QUOTED) + "...";
  }
}
