package corral.discover;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reduces a key to what it shares with its family: {@code book:17} to {@code book:} and an id. */
final class KeyShape {
  /** Stands for an id. No literal part of a shape holds a control character. */
  static final char ID = '\0';

  private static final int MAX_SEGMENTS = 8;
  private static final int SERIALIZED_HEADER = 7;
  private static final int UUID_LENGTH = 36;
  private static final char NOT_UTF_8 = 0xfffd;
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private KeyShape() {}

  /** The text that a glob is matched with, which for a Java-serialized string has no header. */
  static String textOf(byte[] key) {
    boolean serialized =
        key.length >= SERIALIZED_HEADER
            && key[0] == (byte) 0xac
            && key[1] == (byte) 0xed
            && key[4] == 't';
    int start = serialized ? SERIALIZED_HEADER : 0;
    return new String(key, start, key.length - start, UTF_8);
  }

  /** The shape in segments, each but the last with its separator. */
  static List<String> of(String text, boolean isCut) {
    int end = endOfName(text, isCut);
    StringBuilder shape = new StringBuilder();
    for (int at = 0; at < end; ) {
      at = appendNext(text, at, end, shape);
    }
    if (end < text.length() || isCut) {
      appendId(shape);
    }
    return segments(shape.toString());
  }

  /** Where the rest is all id: after Spring's {@code name::}, or in a binary or cut segment. */
  private static int endOfName(String text, boolean isCut) {
    int end = 0;
    while (end < text.length()
        && !Character.isISOControl(text.charAt(end))
        && text.charAt(end) != NOT_UTF_8) {
      end++;
    }
    int spring = text.lastIndexOf("::", end - 2);
    if (spring > 0) {
      return spring + 2;
    }
    if (end == text.length() && !isCut) {
      return end;
    }
    int colon = text.lastIndexOf(':', end - 1);
    // Random bytes often start with a printable one or two.
    return colon >= 0 ? colon + 1 : end < 3 ? 0 : end;
  }

  private static int appendNext(String text, int start, int limit, StringBuilder shape) {
    int end = start;
    while (end < limit && isAlphanumeric(text.charAt(end))) {
      end++;
    }
    if (end == start) {
      shape.append(text.charAt(start));
      return start + 1;
    }
    if (end - start == 8 && UUID.matcher(text).region(start, limit).lookingAt()) {
      appendId(shape);
      return start + UUID_LENGTH;
    }
    appendWord(text.substring(start, end), shape);
    return end;
  }

  private static void appendWord(String word, StringBuilder shape) {
    if (looksRandom(word)) {
      appendId(shape);
      return;
    }
    boolean isVersion = word.length() == 2 && word.charAt(0) == 'v';
    for (int i = 0; i < word.length(); i++) {
      if (Character.isDigit(word.charAt(i)) && !isVersion) {
        appendId(shape);
      } else {
        shape.append(word.charAt(i));
      }
    }
  }

  /** A hash, or a token in base 36 or 62. */
  private static boolean looksRandom(String word) {
    int length = word.length();
    int hex = 0;
    int capitals = 0;
    int numbers = 0;
    for (int i = 0; i < length; i++) {
      char c = word.charAt(i);
      hex += Character.digit(c, 16) >= 0 ? 1 : 0;
      capitals += Character.isUpperCase(c) ? 1 : 0;
      numbers += Character.isDigit(c) && (i == 0 || !Character.isDigit(word.charAt(i - 1))) ? 1 : 0;
    }
    return (length >= 6 && hex == length && (numbers > 0 || length >= 8))
        || (length >= 8 && numbers >= 2)
        || (length >= 16 && capitals * 10 >= length * 3 && capitals * 10 <= length * 8);
  }

  /** Ids with only a mark between them, as in a date or an address, are one id. */
  private static void appendId(StringBuilder shape) {
    int last = shape.length() - 1;
    if (last > 0 && shape.charAt(last - 1) == ID && "-.,".indexOf(shape.charAt(last)) >= 0) {
      shape.setLength(last);
    } else if (last < 0 || shape.charAt(last) != ID) {
      shape.append(ID);
    }
  }

  private static List<String> segments(String shape) {
    char separator = separatorOf(shape);
    List<String> segments = new ArrayList<>();
    int start = 0;
    for (int end; (end = shape.indexOf(separator, start) + 1) > 0; start = end) {
      if (segments.size() == MAX_SEGMENTS - 1) {
        segments.add(String.valueOf(ID));
        return segments;
      }
      segments.add(shape.substring(start, end));
    }
    segments.add(shape.substring(start));
    return segments;
  }

  private static char separatorOf(String shape) {
    if (shape.indexOf(':') < 0) {
      for (int i = 0; i < shape.length(); i++) {
        if ("_-./|#@ ".indexOf(shape.charAt(i)) >= 0) {
          return shape.charAt(i);
        }
      }
    }
    return ':';
  }

  /** The segment at this index with an id in place of its text. */
  static String asId(List<String> segments, int index) {
    String segment = segments.get(index);
    return index == segments.size() - 1
        ? String.valueOf(ID)
        : ID + segment.substring(segment.length() - 1);
  }

  private static boolean isAlphanumeric(char c) {
    return c < 0x80 && Character.isLetterOrDigit(c);
  }
}
