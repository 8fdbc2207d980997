package corral.simulation;

/** How a host writes what it has loaded. */
enum Style {
  /** On the thread that missed. */
  BLOCKING,
  /** As {@link #BLOCKING}, but it deletes the entry first. */
  CLEARS_FIRST,
  /** In a later stage of the same async call. */
  ASYNC,
  /** In a callback that Corral cannot tie to its call. */
  CALLBACK,
  /** From another thread, just after the site has returned. */
  WRITE_BEHIND,
  /** As {@link #WRITE_BEHIND}, once an async call has completed. */
  ASYNC_WRITE_BEHIND;

  boolean isAsync() {
    return this == ASYNC || this == CALLBACK || this == ASYNC_WRITE_BEHIND;
  }

  boolean writesBehind() {
    return this == WRITE_BEHIND || this == ASYNC_WRITE_BEHIND;
  }
}
