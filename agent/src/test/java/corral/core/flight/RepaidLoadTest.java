package corral.core.flight;

import static corral.testing.Fleet.BOOK;
import static corral.testing.Fleet.TITLE;
import static corral.testing.Fleet.book;
import static corral.testing.Fleet.loading;
import static corral.testing.Fleet.waiting;
import static org.assertj.core.api.Assertions.assertThat;

import corral.spi.Entry;
import corral.testing.Call;
import corral.testing.Fleet;
import corral.testing.ForStringAndField;
import corral.testing.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Principle 3: where an entry vanished, the loads that were held back are repaid by one. */
class RepaidLoadTest {
  private final Fleet fleet = new Fleet();

  @ForStringAndField
  void afterADelete_theLastWaiterLoadsOnceTheFillHasLanded(Entry entry) {
    fleet.there.delete(entry);
    Call leader = fleet.here.read(entry);
    List<Call> waiters = fleet.here.herd(entry, 3);

    leader.fills("uncommitted");
    assertThat(loading(waiters)).containsExactly(waiters.get(2));
    assertThat(waiting(waiters)).isEmpty();

    waiters.get(2).fills("committed");
    assertThat(fleet.cached(entry)).isEqualTo("committed");
  }

  @Test
  void afterADeleteOfItsHash_aFieldIsRepaid() {
    fleet.there.delete(BOOK);

    assertThat(loadsOfAHerd(TITLE)).isEqualTo(2);
  }

  @Test
  void afterADelete_oneWaiterInTheWholeFleetLoads() {
    fleet.here.delete(BOOK);

    assertThat(loadsOfAHerd(BOOK)).isEqualTo(2);
  }

  @Test
  void onAColdKey_thereIsOneLoad() {
    assertThat(loadsOfAHerd(BOOK)).isOne();
  }

  @Test
  void afterAnExpiry_thereIsOneLoad() {
    fleet.here.load(BOOK, 10);
    fleet.clock.advance(Call.TTL_MILLIS + 1);

    assertThat(loadsOfAHerd(BOOK)).isOne();
  }

  @Test
  void markOfADelete_lastsTenSeconds() {
    fleet.there.delete(BOOK);

    fleet.clock.advance(10_000);
    assertThat(fleet.redis.records()).containsExactly("corral:m{book:1}");
    fleet.clock.advance(1);
    assertThat(loadsOfAHerd(BOOK)).isOne();
  }

  @ForStringAndField
  void deleteByAnyProgram_isKnownToAJvmThatWroteTheEntry(Entry entry) {
    fleet.there.load(entry, 10);
    fleet.redis.call("DEL", "book:1");

    assertThat(loadsOfAHerd(entry)).isEqualTo(2);
  }

  @Test
  void deleteByAnyProgram_isKnownToAJvmThatWaitedForTheEntry() {
    Call leader = fleet.there.read(BOOK);
    fleet.here.read(BOOK);
    leader.fills("v");
    fleet.poll();
    fleet.redis.call("DEL", "book:1");
    List<Call> herd = fleet.here.herd(BOOK, 3);

    herd.get(0).fills("v");

    assertThat(loading(herd)).hasSize(2);
  }

  @Test
  void field_whoseHashExpired_isNotRepaid() {
    fleet.here.load(TITLE, 10);
    fleet.here.write(Words.of("PEXPIRE book:1 5000"));
    fleet.clock.advance(5001);

    assertThat(loadsOfAHerd(TITLE)).isOne();
  }

  @Test
  void dueTimes_ofEntriesWithWaiters_outlastAFloodOfOthers() {
    DueTimes times = new DueTimes(fleet.clock);
    times.written(book(-1), 60_000, true);
    times.written(book(-2), 60_000, false);

    IntStream.range(0, 500_000).forEach(id -> times.written(book(id), 60_000, false));

    assertThat(times.isEarly(book(-1))).isTrue();
    assertThat(times.isEarly(book(-2))).isFalse();
  }

  @Test
  void overwrite_thatEndsTheWait_isNotRepaid() {
    fleet.here.load(book(2), 10);
    fleet.here.delete(BOOK);
    fleet.here.read(BOOK);
    List<Call> waiters = fleet.here.herd(BOOK, 2);

    fleet.here.overwrite(BOOK, "news");

    assertThat(waiters).allMatch(call -> call.got("news"));
  }

  @ForStringAndField
  void delete_byAnyoneElse_letsTheWaitersGo_andLaterCallersStartANewFlight(Entry entry) {
    fleet.here.read(entry);
    List<Call> waiters = List.of(fleet.here.read(entry), fleet.there.read(entry));
    fleet.poll();

    fleet.there.delete(entry.whole());
    fleet.poll();

    assertThat(waiters).allMatch(Call::loads);
    assertThat(fleet.there.read(entry).leads()).isTrue();
    assertThat(fleet.here.read(entry).waits()).isTrue();
  }

  @ForStringAndField
  void delete_thatAPollSeesBeforeItsOwnReplyComes_letsTheWaitersGoToo(Entry entry) {
    fleet.here.read(entry);
    List<Call> waiters = fleet.here.herd(entry, 3);
    fleet.here.divert("deleted", unanswered -> fleet.redis.call(unanswered.words));

    fleet.here.delete(entry.whole());
    fleet.poll();

    assertThat(waiters).allMatch(Call::loads);
  }

  @ForStringAndField
  void leadersOwnDelete_isPartOfItsFill(Entry entry) {
    Call leader = fleet.here.read(entry);
    Call waiter = fleet.there.read(entry);

    leader.writes(Call.deleting(entry));
    fleet.poll();
    assertThat(waiter.waits()).isTrue();

    leader.fills("v");
    fleet.poll();
    assertThat(waiter.got("v")).isTrue();
  }

  @Test
  void leadersOwnDelete_withNoFill_letsAllGoAndLeavesAMark() {
    Call leader = fleet.here.read(BOOK);
    List<Call> waiters = fleet.here.herd(BOOK, 2);

    leader.writes(Call.deleting(BOOK)).returns("done");
    fleet.poll();

    assertThat(waiters).allMatch(Call::loads);
    assertThat(fleet.redis.records()).contains("corral:m{book:1}");
  }

  @Test
  void waiter_whoseFlightWasFilled_doesNotWaitAgain() {
    Call leader = fleet.there.read(BOOK);
    Call waiter = fleet.here.read(BOOK);
    fleet.here.divert(
        "GET",
        request -> {
          if (request.words.get(1).equals("book:1")) {
            fleet.redis.call("DEL", "book:1");
            assertThat(fleet.there.read(BOOK).leads()).isTrue();
          }
          fleet.redis.asRedis().send(request);
        });

    leader.fills("v");
    fleet.poll();

    assertThat(waiter.loads()).isTrue();
  }

  /** Leads here, with waiters in both JVMs. */
  private int loadsOfAHerd(Entry entry) {
    List<Call> herd = new ArrayList<>(fleet.here.herd(entry, 3));
    herd.addAll(fleet.there.herd(entry, 3));
    herd.get(0).fills("v");
    fleet.poll();
    assertThat(waiting(herd)).isEmpty();
    return loading(herd).size();
  }
}
