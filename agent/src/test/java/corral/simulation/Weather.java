package corral.simulation;

import java.util.Random;

/**
 * The chances, for one schedule, of each thing that can go wrong. Each is often nil, so that one
 * fault does not hide what another would show.
 *
 * @param lag that a command or a reply is held up on the network
 * @param pause that a JVM stops for a while between a command and its reply
 * @param crash that it stops there for good
 * @param loss that a connection breaks under a command of Corral's
 * @param unfilled that a load fails, or that its result is not cached
 * @param slowLoad that a load takes seconds
 * @param changes how many times the database changes
 */
record Weather(
    double lag,
    double pause,
    double crash,
    double loss,
    double unfilled,
    double slowLoad,
    int changes) {
  static final Weather CALM = new Weather(0, 0, 0, 0, 0, 0, 0);

  static Weather random(Random random) {
    return new Weather(
        sometimes(random, 0.1),
        sometimes(random, 0.05),
        sometimes(random, 0.01),
        sometimes(random, 0.1),
        sometimes(random, 0.8),
        sometimes(random, 0.4),
        random.nextInt(8));
  }

  private static double sometimes(Random random, double most) {
    return random.nextBoolean() ? 0 : random.nextDouble(most);
  }
}
