package corral.spi;

import org.jspecify.annotations.Nullable;

/** What a store held for one entry, just after a {@link Swap}. */
public final class LeaseView {
  public final boolean swapped;
  public final @Nullable Lease lease;

  /** How long ago the lease was stored. */
  public final long ageMillis;

  /** Whether the entry is there, as the swap's {@link Need} sees it. */
  public final boolean present;

  /** The time that the entry, or else its key, has to live; negative where it has no expiry. */
  public final long ttlMillis;

  public final Mark mark;

  public LeaseView(
      boolean swapped,
      @Nullable Lease lease,
      long ageMillis,
      boolean present,
      long ttlMillis,
      Mark mark) {
    this.swapped = swapped;
    this.lease = lease;
    this.ageMillis = ageMillis;
    this.present = present;
    this.ttlMillis = ttlMillis;
    this.mark = mark;
  }

  /** The swap went through, and nothing else is known of the entry. */
  public static LeaseView of(Swap swap) {
    return new LeaseView(true, swap.next, 0, false, -1, Mark.NONE);
  }

  /** Also true where a client sent the swap twice, and the second found the first one's work. */
  public boolean names(String token) {
    return lease != null && lease.newest().equals(token);
  }

  /** Whether {@link LeaseStore#poll} ought to have found no change. */
  public boolean hasSameRecordsAs(LeaseView earlier) {
    return lease != null
        && earlier.lease != null
        && lease.text.equals(earlier.lease.text)
        && mark.parent.equals(earlier.mark.parent);
  }
}
