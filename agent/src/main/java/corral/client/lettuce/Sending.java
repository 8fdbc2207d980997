package corral.client.lettuce;

import corral.bridge.LettuceHook;
import corral.lease.Request;
import corral.support.Log;
import corral.traffic.Plan;
import io.lettuce.core.protocol.RedisCommand;
import java.util.ArrayList;
import java.util.List;

/**
 * One call of {@code dispatch}: what is sent in place of the host's command, and what follows it.
 */
final class Sending implements LettuceHook.Dispatch {
  private final LettuceConnection connection;
  private final Object hosts;
  private final List<Request> after = new ArrayList<>(1);
  private Object toSend;

  /** {@code hosts} is a command, or a collection of them. */
  Sending(LettuceConnection connection, Object hosts) {
    this.connection = connection;
    this.hosts = hosts;
    this.toSend = hosts;
  }

  void add(Plan plan, RedisCommand<?, ?, ?> command, LettuceArgs args) {
    plan.before.forEach(request -> connection.write(OwnCommand.of(request)));
    after.addAll(plan.after);
    if (plan.ttl != null) {
      args.retime(command, plan.ttl);
    }
    if (plan.listing != null && command == hosts) {
      replaceWith(new StandIn(connection, command).forListing(plan.listing));
    }
  }

  void replaceWith(RedisCommand<?, ?, ?> standIn) {
    toSend = standIn;
  }

  @Override
  public Object toSend() {
    return toSend;
  }

  @Override
  public Object sent(Object result) {
    Log.contain("sending with Lettuce", this::sendTheRest);
    return toSend == hosts ? result : hosts;
  }

  @Override
  public void failed() {
    after.forEach(Request::abandon);
  }

  private void sendTheRest() {
    for (Request request : after) {
      if (connection.isInMulti()) {
        connection.send(request); // A batch may end with a transaction open.
      } else {
        connection.write(OwnCommand.of(request));
      }
    }
  }
}
