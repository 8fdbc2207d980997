package corral.command;

/** What a command does to the entries that it names, or to its connection. */
public enum Effect {
  /** Reads strings or hash fields, or asks whether they exist. */
  READ,
  /** Reads a list, a set or a whole hash, which may take several commands to fill. */
  READ_COLLECTION,
  /** Overwrites strings or hash fields: the only kind of write that Corral ever takes back. */
  SET,
  /** Adds to a collection, or puts a whole key in place. */
  ADD,
  /** Writes only under a condition, or by arithmetic, as locks and counters do. */
  CONDITIONAL,
  /** Deletes keys or hash fields. */
  DELETE,
  /** Takes elements out of a collection. */
  TRIM,
  EXPIRE,
  /** Runs the host's script, which may write the keys that it names. */
  SCRIPT,
  KEYS,
  SCAN,
  FLUSH,
  MULTI,
  EXEC,
  DISCARD,
  WATCH,
  UNWATCH,
  SELECT,
  LOGIN,
  ASKING,
  /** {@link #UNTRACKABLE} as {@code CLIENT REPLY}, and otherwise nothing. */
  CLIENT,
  /** After it, replies no longer match commands one for one, or the connection's state is lost. */
  UNTRACKABLE
}
