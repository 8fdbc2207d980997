package corral.discover;

import java.util.Locale;
import java.util.stream.IntStream;

/** One cache's loads over time as stacked bars, in SVG. It holds numbers only. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int HEIGHT = 210;
  private static final int LEFT = 56;
  private static final int RIGHT = WIDTH - 24;
  private static final int TOP = 34;
  private static final int BOTTOM = HEIGHT - 26;

  private final StringBuilder svg = new StringBuilder();
  private final int[] needed;
  private final int[] duplicate;
  private final int secondsPerBar;
  private final long loadsPerLine;
  private final long top;

  Chart(Cache cache, int secondsPerBar) {
    this.needed = cache.neededByBar;
    this.duplicate = cache.duplicateByBar;
    this.secondsPerBar = secondsPerBar;
    int most = IntStream.range(0, needed.length).map(i -> needed[i] + duplicate[i]).max().orElse(0);
    this.loadsPerLine = roundStep(most / 4.0);
    this.top = Math.max(1, (most + loadsPerLine - 1) / loadsPerLine) * loadsPerLine;
  }

  String svg() {
    svg.append("<svg viewBox='0 0 " + WIDTH + " " + HEIGHT + "' role='img'");
    svg.append(" aria-label='Needed and duplicate loads over time'>\n");
    text(
        LEFT,
        16,
        "start",
        "Loads " + (secondsPerBar == 1 ? "per second" : "per " + secondsPerBar + " s"));
    legend(RIGHT - 170, "needed");
    legend(RIGHT - 80, "duplicate");
    for (long loads = 0; loads <= top; loads += loadsPerLine) {
      svg.append("<path d='M" + LEFT + " " + y(loads) + "H" + RIGHT + "'/>");
      text(LEFT - 8, y(loads) + 4, "end", String.format(Locale.ROOT, "%,d", loads));
    }
    int barsPerLabel = (int) roundStep(needed.length / 8.0);
    for (int bar = 0; bar <= needed.length; bar += barsPerLabel) {
      text(x(bar), HEIGHT - 8, "middle", bar * secondsPerBar + " s");
    }
    IntStream.range(0, needed.length).forEach(this::bar);
    return svg.append("</svg>\n").toString();
  }

  private void legend(int x, String kind) {
    rectangle(kind, x, 6, 11, 11);
    text(x + 16, 16, "start", kind);
  }

  private void bar(int bar) {
    // A single load still shows beside a herd of thousands.
    int neededHeight = needed[bar] == 0 ? 0 : Math.max(2, BOTTOM - y(needed[bar]));
    int wholeHeight = BOTTOM - y((long) needed[bar] + duplicate[bar]);
    int duplicateHeight = duplicate[bar] == 0 ? 0 : Math.max(2, wholeHeight - neededHeight);
    int width = x(bar + 1) - x(bar) - 2;
    svg.append("<g><title>" + needed[bar] + " needed, " + duplicate[bar] + " duplicate</title>");
    rectangle("needed", x(bar) + 1, BOTTOM - neededHeight, width, neededHeight);
    rectangle(
        "duplicate", x(bar) + 1, BOTTOM - neededHeight - duplicateHeight, width, duplicateHeight);
    svg.append("</g>\n");
  }

  private void rectangle(String kind, int x, int y, int width, int height) {
    svg.append("<rect class='" + kind + "' x='" + x + "' y='" + y + "'");
    svg.append(" width='" + width + "' height='" + height + "'/>");
  }

  private void text(int x, int y, String anchor, String text) {
    svg.append(
        "<text x='" + x + "' y='" + y + "' text-anchor='" + anchor + "'>" + text + "</text>\n");
  }

  private int x(int bar) {
    return LEFT + (RIGHT - LEFT) * bar / Math.max(1, needed.length);
  }

  private int y(long loads) {
    return (int) (BOTTOM - (BOTTOM - TOP) * loads / top);
  }

  /** The first of 1, 2, 5, 10, 20, 50 and so on that is no less than this. */
  private static long roundStep(double least) {
    long power = (long) Math.pow(10, Math.floor(Math.log10(Math.max(1, least))));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
  }
}
