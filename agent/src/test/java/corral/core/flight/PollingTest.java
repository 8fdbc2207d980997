package corral.core.flight;

import static corral.testing.Fleet.BOOK;
import static corral.testing.Fleet.book;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import corral.testing.Call;
import corral.testing.Fleet;
import corral.testing.Words;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A JVM that waits for another's load asks seldom until that load can be expected to end. */
class PollingTest {
  private final Fleet fleet = new Fleet();

  @Test
  void load_ofTheUsualLength_isSeenAtOnceAfterAFewPolls() {
    loadsHereTook(200, 200, 200);
    Call leader = fleet.there.read(BOOK);
    int before = fleet.redis.commands;
    Call waiter = fleet.here.read(BOOK);

    fleet.clock.advance(200);
    leader.fills("dune");
    fleet.clock.advance(2);

    assertThat(waiter.got("dune")).isTrue();
    assertThat(fleet.here.names()).filteredOn("GET"::equals).hasSize(3 + 2 + 4);
    assertThat(fleet.redis.commands - before).isLessThanOrEqualTo(25);
  }

  @ParameterizedTest
  @ValueSource(longs = {40, 90, 150, 260})
  void loads_ofVaryingLength_areEachSeenWithinAnEighthOfTheUsual(long millis) {
    loadsHereTook(40, 200, 200);
    Call leader = fleet.there.read(BOOK);
    Call waiter = fleet.here.read(BOOK);

    fleet.clock.advance(millis);
    leader.fills("dune");
    fleet.clock.advance(25);

    assertThat(waiter.got("dune")).isTrue();
  }

  @Test
  void loads_thatHaveBecomeQuicker_areSoonSeenInTimeByAJvmThatOnlyWaits() {
    loadsHereTook(200, 200, 200);
    Call waiter = null;
    for (int id = 0; id < 12; id++) {
      fleet.poll();
      Call leader = fleet.there.read(book(id));
      waiter = fleet.here.read(book(id));
      fleet.clock.advance(130);
      leader.fills("dune");
    }

    fleet.clock.advance(10);

    assertThat(waiter.got("dune")).isTrue();
  }

  @Test
  void roundTrip_ofAPoll_isNoPartOfTheLoadsTime() {
    fleet.here.divert(
        "PTTL",
        ask -> fleet.clock.after(MILLISECONDS.toNanos(5), () -> fleet.redis.asRedis().send(ask)));
    Call leader = fleet.there.read(BOOK);
    Call waiter = fleet.here.read(BOOK);
    fleet.clock.advance(5);
    leader.fills("dune");

    fleet.poll();

    assertThat(waiter.got("dune")).isTrue();
    assertThat(fleet.here.jvm.rule().pace.usualNanos())
        .isBetween(MILLISECONDS.toNanos(5), MILLISECONDS.toNanos(7));
  }

  @Test
  void fill_ofALoneLeader_isSeenWithNoScript() {
    Call leader = fleet.there.read(BOOK);
    Call waiter = fleet.here.read(BOOK);
    fleet.here.sent.clear();

    leader.fills("dune");
    fleet.poll();

    assertThat(waiter.got("dune")).isTrue();
    assertThat(fleet.here.names()).containsExactly("GET", "PTTL", "GET");
  }

  @Test
  void lease_thatIsLostWithNoFill_isTakenOverByOneWaiter() {
    fleet.there.read(BOOK);
    List<Call> herd = fleet.here.herd(BOOK, 3);

    fleet.redis.call(List.of("DEL", "corral:f{book:1}"));
    fleet.poll();

    assertThat(Fleet.loading(herd)).hasSize(1);
    assertThat(Fleet.waiting(herd)).hasSize(2);
  }

  @Test
  void list_halfFilledBehindAProxyThatHidesTheLease_isStillWaitedFor() {
    Call leader = fleet.there.read("LRANGE book:1 0 -1");
    Call waiter = fleet.here.read("LRANGE book:1 0 -1");
    fleet.here.divert("GET", poll -> poll.reply.complete(null));

    leader.writes(Words.of("RPUSH book:1 first"));
    fleet.poll();

    assertThat(waiter.waits()).isTrue();
  }

  private void loadsHereTook(long... millis) {
    for (int i = 0; i < millis.length; i++) {
      fleet.here.load(book(100 + i), millis[i]);
    }
  }
}
