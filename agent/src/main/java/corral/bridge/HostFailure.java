package corral.bridge;

/** Carries through the bridge an exception that the host would have met with no agent as well. */
public final class HostFailure extends Exception {
  private static final long serialVersionUID = 1;

  final Throwable thrown;

  public HostFailure(Throwable thrown) {
    super(null, null, false, false);
    this.thrown = thrown;
  }
}
