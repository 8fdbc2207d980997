package corral.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** A JVM as {@code /proc} shows it, which may have another user and a file system of its own. */
final class LinuxJvm extends Jvm {
  private static final Path ROOT = Paths.get("/");

  private final Path process;
  private final Path root;
  private final int user;
  private final boolean isOtherUsers;

  private LinuxJvm(long pid, AttachApi api, Path process, int user, boolean isOtherUsers) {
    super(pid, api);
    this.process = process;
    this.root = process.resolve("root");
    this.user = user;
    this.isOtherUsers = isOtherUsers;
  }

  /** Refuses every process that the signal of an attach would harm, or that would not answer. */
  static LinuxJvm inspect(long pid, AttachApi api) throws Failure, IOException {
    Path process = Paths.get("/proc/" + pid);
    try {
      ProcessStatus status = new ProcessStatus(process);
      int self = new ProcessStatus(Paths.get("/proc/self")).effectiveUser();
      if (status.processId() != pid) {
        throw Failure.unreachable(pid + " is a thread of process " + status.processId() + ".");
      } else if (self != 0 && self != status.effectiveUser()) {
        throw notAllowed(pid, process);
      } else if (!hasJvmLibrary(process)) {
        throw Failure.unreachable(
            String.format(
                "Process %s (%s) is not a JVM. To list the JVMs, run attach with no PID.",
                pid, status.name()));
      } else if (status.isStopped()) {
        throw Failure.unreachable("JVM " + pid + " is suspended, so it cannot answer.");
      } else if (!status.catchesQuit()
          && !Files.exists(process.resolve("root/tmp/.java_pid" + status.innermostId()))) {
        throw Failure.unreachable(
            "JVM "
                + pid
                + " does not listen for an attach: it is still starting, or runs with -Xrs.");
      }
      return new LinuxJvm(
          pid, api, process, status.effectiveUser(), self != status.effectiveUser());
    } catch (NoSuchFileException e) {
      throw Failure.unreachable(
          "There is no process " + pid + ". To list the JVMs, run attach with no PID.");
    } catch (AccessDeniedException e) {
      throw notAllowed(pid, process);
    }
  }

  private static Failure notAllowed(long pid, Path process) throws IOException {
    return Failure.unreachable(
        String.format(
            "Process %s belongs to user %s. Run the command as that user and group, or as root.",
            pid, Files.getOwner(process).getName()));
  }

  private static boolean hasJvmLibrary(Path process) throws IOException {
    try (Stream<String> mappings = Files.lines(process.resolve("maps"), ISO_8859_1)) {
      return mappings.anyMatch(mapping -> mapping.contains("/libjvm.so"));
    }
  }

  @Override
  boolean mayHaveCorral() throws IOException {
    return !openCorralJars().isEmpty();
  }

  @Override
  boolean isAlive() {
    try {
      return !new ProcessStatus(process).hasEnded();
    } catch (IOException e) {
      return false;
    }
  }

  /** The jar that the JVM has already, or else this one, or else a copy that stays in its /tmp. */
  @Override
  Path agentJar() throws IOException {
    for (Path jar : openCorralJars()) {
      if (Files.exists(outside(jar))) {
        return jar;
      }
    }
    Path own = ownJar();
    if (isShared(own) && (!isOtherUsers || isReadableByAll(own.toRealPath()))) {
      return own;
    }
    Path copy = newTempFile(".jar");
    try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE, NOFOLLOW_LINKS)) {
      Files.copy(own, out);
    }
    handOver(copy);
    return ROOT.resolve(root.relativize(copy));
  }

  @Override
  Path newTempFile(String suffix) throws IOException {
    return Files.createTempFile(root.resolve("tmp"), "corral-", suffix);
  }

  @Override
  void handOver(Path file) throws IOException {
    if (isOtherUsers) {
      Files.setAttribute(file, "unix:uid", user, NOFOLLOW_LINKS);
    }
  }

  @Override
  Path pathInside(Path file) throws Failure {
    Path path = file.toAbsolutePath();
    if (path.startsWith(root)) {
      return ROOT.resolve(root.relativize(path));
    } else if (isShared(path)) {
      return path;
    }
    throw new Failure(
        Failure.REFUSED,
        String.format(
            "JVM %s has its own file system, and cannot see %s. Copy the file to %s and name it there.",
            pid, path, root.resolve("tmp")));
  }

  /** By the paths that the JVM knows them by. It keeps an agent's jar open for life. */
  private List<Path> openCorralJars() throws IOException {
    List<Path> jars = new ArrayList<>();
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(process.resolve("fd"))) {
      for (Path descriptor : descriptors) {
        try {
          Path file = Files.readSymbolicLink(descriptor);
          if (file.toString().matches("(?is)/.*(\\.jar|corral).*") && isCorral(descriptor)) {
            jars.add(file);
          }
        } catch (IOException e) {
          // It has been closed since, or is no jar.
        }
      }
    }
    return jars;
  }

  private static boolean isCorral(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (ZipFile jar = new ZipFile(file.toFile())) {
      return jar.getEntry("corral/boot/Boot.class") != null;
    }
  }

  private boolean isShared(Path path) {
    try {
      return Files.isSameFile(path, outside(path));
    } catch (IOException e) {
      return false;
    }
  }

  private Path outside(Path inside) {
    return Paths.get(root.toString() + inside);
  }

  private static boolean isReadableByAll(Path file) throws IOException {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      if (!Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_EXECUTE)) {
        return false;
      }
    }
    return Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ);
  }
}
