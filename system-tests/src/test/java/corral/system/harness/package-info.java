/**
 * Runs the built agent as a user does: on forked JVMs, against real servers.
 *
 * <pre>{@code
 * try (Jvm jvm = Jvm.with(Libraries.JEDIS).agent("rule.books.keys = book:*").start()) {
 *   App shop = jvm.open(JedisShop.class, Shared.SINGLE.redis());
 *   Row row = Database.row().hold();
 *   Herd herd = shop.herd(10, "find", row.id());
 *   Load load = row.awaitLoad();
 *   jvm.awaitParked(9);
 *   load.answer();
 *   assertThat(herd.results()).containsOnly(row.value());
 *   assertThat(row.loads()).isEqualTo(1);
 * }
 * }</pre>
 *
 * <p>Hosts live under the package {@code host}, and are compiled from source for each set of
 * libraries, so they use only what those versions have in common. What each process wrote stays
 * under {@code target/run} until the next run.
 */
package corral.system.harness;
