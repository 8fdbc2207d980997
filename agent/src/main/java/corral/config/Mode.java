package corral.config;

/** How far Corral may go. */
public enum Mode {
  PROTECT,
  /** Counts what would be saved, and changes nothing. */
  OBSERVE,
  OFF
}
