package bench;

import bench.hit.Hits;
import bench.rig.Options;
import bench.rig.Rig;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs the sections that were asked for, and prints their tables. */
@Command(name = "bin/bench", description = "Measures Corral beside its peers.", sortOptions = false)
public final class Bench implements Callable<Integer> {
  @Mixin private Options options = new Options();

  public static void main(String[] args) {
    System.exit(new CommandLine(new Bench()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Rig rig = new Rig(options);
    System.out.println(new Hits(rig).measure().markdown());
    return 0;
  }
}
