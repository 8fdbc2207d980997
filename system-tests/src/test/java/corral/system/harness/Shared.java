package corral.system.harness;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Deployments that start on first use and serve the whole run. Tests keep apart by their keys. */
public enum Shared {
  SINGLE,
  PASSWORD,
  USER,
  TLS,
  REPLICATED,
  SENTINEL,
  CLUSTER;

  private static final Map<Shared, Redis> STARTED = new ConcurrentHashMap<>();

  public Redis redis() {
    return STARTED.computeIfAbsent(this, Shared::start);
  }

  private Redis start() {
    return switch (this) {
      case SINGLE -> Deployments.single();
      case PASSWORD -> Deployments.password();
      case USER -> Deployments.user("~* +@all");
      case TLS -> Deployments.tls();
      case REPLICATED -> Deployments.replicated();
      case SENTINEL -> Deployments.sentinel();
      case CLUSTER -> Deployments.cluster();
    };
  }
}
