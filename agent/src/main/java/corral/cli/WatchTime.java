package corral.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of {@code --for}, as milliseconds. */
final class WatchTime implements ITypeConverter<Long> {
  private static final Pattern TIME = Pattern.compile("(\\d+(?:\\.\\d+)?) *(ms|s|m|min|h)");
  private static final long SECOND = 1000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;

  @Override
  public Long convert(String text) {
    Matcher time = TIME.matcher(text.trim().toLowerCase(Locale.ROOT));
    if (!time.matches()) {
      throw new TypeConversionException("'" + text + "' is not a time such as 60s, 5m or 1h");
    }
    String unit = time.group(2);
    long scale =
        unit.equals("ms") ? 1 : unit.equals("s") ? SECOND : unit.equals("h") ? HOUR : MINUTE;
    double millis = Double.parseDouble(time.group(1)) * scale;
    if (millis < SECOND || millis > 24 * HOUR) {
      throw new TypeConversionException("'" + text + "' is not between 1s and 24h");
    }
    return (long) millis;
  }
}
