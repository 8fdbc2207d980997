package corral.simulation;

import corral.testing.MemoryRedis;
import corral.testing.VirtualClock;
import corral.testing.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** What the JVMs of one schedule share: time, chance, Redis, the database, and those who watch. */
final class World {
  /** A command that Redis executed. */
  record Exchange(long millis, String sender, Words words, Object reply) {
    @Override
    public String toString() {
      return millis + " " + sender + ": " + words + " -> " + reply;
    }
  }

  final Random random;
  final Weather weather;
  final VirtualClock clock = new VirtualClock();
  final MemoryRedis redis = new MemoryRedis(clock);
  final Freshness freshness = new Freshness(this);
  final Waits waits = new Waits();

  /** Exchanges and notes, in order. */
  final List<Object> history = new ArrayList<>();

  /** Collected, since Corral would contain an assertion that failed inside one of its callbacks. */
  final List<String> breaches = new ArrayList<>();

  private final UnaryOperator<Words> sabotage;
  private long busyUntil;

  World(Random random, Weather weather, UnaryOperator<Words> sabotage) {
    this.random = random;
    this.weather = weather;
    this.sabotage = sabotage;
  }

  Object execute(Machine sender, Words words) {
    Object reply = redis.call(sabotage.apply(words).all());
    history.add(new Exchange(clock.millis(), sender.name, words, reply));
    freshness.executed(words, reply);
    return reply;
  }

  List<Exchange> exchanges() {
    return history.stream().filter(Exchange.class::isInstance).map(Exchange.class::cast).toList();
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  /** From 1 to {@code most}, with each order of magnitude as likely as another. */
  long upTo(long most) {
    return (long) Math.pow((double) most, random.nextDouble());
  }

  void note(String event) {
    history.add(clock.millis() + " " + event);
  }

  void check(boolean holds, String otherwise) {
    if (!holds && breaches.isEmpty()) {
      breaches.add(otherwise);
      note("BREACH: " + otherwise);
    }
  }

  /** The hosts have something going on for so long, so Corral need not be at rest yet. */
  void busyFor(long millis) {
    busyUntil = Math.max(busyUntil, clock.millis() + millis);
  }

  long idleMillis() {
    return clock.millis() - busyUntil;
  }
}
