package corral.config;

/** Who reloads a hot entry shortly before it expires. */
public enum Refresh {
  OFF,
  /** One of the host's callers is handed a miss. */
  INLINE,
  /** A thread of Corral's own calls the site again. */
  BACKGROUND
}
