package corral.instrument;

import corral.loader.Loader;
import corral.support.HostMethod;
import java.util.List;
import java.util.Set;

/** Gives each hooked method of the host's the number by which its woven code names it. */
public interface HookedMethods {
  int addSite(HostMethod method, Set<String> rules, boolean learned);

  int addLoader(HostMethod method, List<Loader.Use> uses);
}
