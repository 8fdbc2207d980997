package corral.core.scope;

import static corral.testing.Fleet.BOOK;
import static org.assertj.core.api.Assertions.assertThat;

import corral.core.flight.Flight;
import corral.spi.Need;
import corral.testing.Call;
import corral.testing.Fleet;
import corral.testing.HostThread;
import corral.testing.Jvm;
import corral.testing.Rules;
import java.lang.ref.WeakReference;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A borrower is held before its pool while the key that it seems to want is being loaded. */
class GateTest {
  private final Fleet fleet = new Fleet();
  private final Gate gate = fleet.here.jvm.engine.gate;
  private final Site site = Jvm.site("find", "(I)V", Set.of(), Set.of(Rules.NAME));
  private final Call leader = fleet.here.read(BOOK);
  private Object pool = new Object();

  @BeforeEach
  void barTheBook() {
    Flight flight = fleet.here.jvm.engine.flights.find(BOOK);
    inSite(1).run(() -> gate.bar(flight, Need.VALUE, pool));
  }

  @Test
  void borrower_isHeldOnlyWithTheSameArgumentsAndPool() {
    assertThat(inSite(1).get(() -> gate.passFor(pool))).isNotNull();
    assertThat(inSite(2).get(() -> gate.passFor(pool))).isNull();
    assertThat(inSite(1).get(() -> gate.passFor("another pool"))).isNull();
  }

  @Test
  void borrower_whoMayNotWait_isNotHeld() {
    HostThread thread = inSite(1);
    thread.run(() -> Caller.current().changes().add(BOOK, fleet.clock.nanos()));

    assertThat(thread.get(() -> gate.passFor(pool))).isNull();
  }

  /** The same arguments may lead to another key, as where a thread's tenant is part of it. */
  @Test
  void borrower_whoHasChangedAnotherEntry_isNotHeld() {
    HostThread thread = inSite(1);
    thread.run(() -> Caller.current().changes().add(Fleet.book(2), fleet.clock.nanos()));

    assertThat(thread.get(() -> gate.passFor(pool))).isNull();
  }

  @Test
  void bar_endsWithItsFlight() {
    leader.fills("v");

    assertThat(gate.hasBars()).isFalse();
  }

  @Test
  void pass_isUsedUpByTheReadOfItsEntry() {
    HostThread thread = inSite(1);
    assertThat(thread.get(() -> gate.passFor(pool))).isNotNull();
    leader.fills("v");

    assertThat(thread.read(Call.reading(BOOK))).isCompletedWithValue("v");
    assertThat(gate.hasPasses()).isFalse();
  }

  @Test
  void pass_outlastsAHitOfAnotherEntry() {
    fleet.there.overwrite(Fleet.book(2), "other");
    HostThread thread = inSite(1);
    assertThat(thread.get(() -> gate.passFor(pool))).isNotNull();

    assertThat(thread.read(Call.reading(Fleet.book(2)))).isCompletedWithValue("other");
    assertThat(gate.hasPasses()).isTrue();
  }

  @Test
  void pass_thatIsNeverUsed_isAWrongGuess() {
    HostThread thread = inSite(1);
    assertThat(thread.get(() -> gate.passFor(pool))).isNotNull();

    thread.run(() -> openCall().threw());

    assertThat(site.wrongGuesses).hasValue(1);
    assertThat(gate.hasPasses()).isFalse();
  }

  /** A thread can remember a scope for as long as it lives, by a miss that it never filled. */
  @Test
  void scope_thatWasGated_letsGoOfThePoolWhenItEnds() {
    WeakReference<Object> hostsPool = new WeakReference<>(pool);
    HostThread thread = inSite(1);
    thread.run(() -> gate.passFor(pool));
    SiteScope remembered = thread.get(() -> openCall().scope());

    thread.run(() -> openCall().threw());
    leader.fills("v");
    pool = null;

    System.gc();
    assertThat(hostsPool.get()).isNull();
    assertThat(remembered.isOver()).isTrue();
  }

  private HostThread inSite(int id) {
    HostThread thread = fleet.here.thread();
    thread.run(() -> Caller.current().enter(site, this).argument(id));
    return thread;
  }

  private SiteCall openCall() {
    return Caller.current().callFor(fleet.here.jvm.rule());
  }
}
