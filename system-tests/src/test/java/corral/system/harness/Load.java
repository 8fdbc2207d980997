package corral.system.harness;

import host.Wire;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** One query that a host has begun. Only its first answer counts. */
public final class Load {
  private final Wire wire;
  private final String[] found;
  private final AtomicBoolean answered = new AtomicBoolean();

  Load(Wire wire, String[] found) {
    this.wire = wire;
    this.found = found;
  }

  /** With the row as it was when the load began. */
  public void answer() {
    send(found);
  }

  public void empty() {
    send(new String[] {null});
  }

  /** The host's load throws an IllegalStateException. */
  public void fail() {
    send(new String[0]);
  }

  private void send(String[] answer) {
    if (answered.compareAndSet(false, true)) {
      try (wire) {
        wire.send(answer);
      } catch (IOException hostKilled) {
        // Nobody is left to tell.
      }
    }
  }
}
