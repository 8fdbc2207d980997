package corral.bridge;

/** One copy of Commons Pool. Both methods may wait. */
public interface PoolHook {
  /** Gives a resource for the borrower, or {@link Bridge#PROCEED}. */
  Object borrowing(Object pool) throws HostFailure;

  /** Gives the resource that the borrower is to have. */
  Object borrowed(Object pool, Object resource) throws HostFailure;
}
