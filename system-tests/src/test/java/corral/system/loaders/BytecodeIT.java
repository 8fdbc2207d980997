package corral.system.loaders;

import static org.assertj.core.api.Assertions.assertThat;

import corral.system.harness.Database;
import corral.system.harness.Fleet;
import corral.system.harness.Jvm;
import corral.system.harness.Launch;
import corral.system.harness.Libraries;
import corral.system.harness.Row;
import corral.system.harness.Scratch;
import corral.system.harness.Service;
import host.loaders.Awkward;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Awkward methods, each woven as both site and loader, pass the verifier and keep their sense. */
class BytecodeIT {
  private static final String FILE = "host/loaders/Awkward.class";
  private static final String METHODS =
      Rules.methods(
          Awkward.class,
          "sum",
          "guarded",
          "locking",
          "exclusive",
          "looping",
          "constructing",
          "neverReturns",
          "subroutine");

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.V1_1, Opcodes.V1_5, Opcodes.V1_6, Opcodes.V17})
  void weave_classFileVersion_isSound(int version) throws IOException {
    Launch launch =
        Jvm.with(Libraries.NONE)
            .patched(withVersion(version))
            .agent(
                "rule.sites.keys = book:*",
                "rule.sites.site = " + METHODS,
                "rule.loaders.loader = " + METHODS);
    try (Fleet fleet = Fleet.of(1, launch)) {
      Service service = fleet.open(Awkward.class, null);
      for (String method :
          List.of("wide", "guarded", "locking", "looping", "constructing", "throwing")) {
        service.assertOneLoad(3, method);
      }
      if (version != Opcodes.V17) {
        service.assertOneLoad(3, "subroutine");
      }

      Row row = Database.row().failing(true);
      assertThat(service.herd(3, "exclusive", row.id()).outcomes())
          .containsOnly("java.lang.IllegalStateException: the database failed");
      assertThat(service.herd(3, "exclusive", row.failing(false).id()).results())
          .containsOnly(row.value());
      assertThat(service.first().jvm().logLines("#exclusive is synchronized")).hasSize(1);
      assertThat(service.first().jvm().logLines("could not be")).isEmpty();
    }
  }

  private static Path withVersion(int version) throws IOException {
    boolean old = version != Opcodes.V17;
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor ageing =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int own, int access, String name, String signature, String parent, String[] types) {
            super.visit(version, access, name, signature, parent, types);
            if (old) {
              addSubroutine(writer);
            }
          }
        };
    new ClassReader(Files.readAllBytes(Libraries.NONE.compile(Awkward.class).resolve(FILE)))
        .accept(ageing, old ? ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG : 0);
    Path directory = Scratch.directory("aged");
    Files.createDirectories(directory.resolve(FILE).getParent());
    Files.write(directory.resolve(FILE), writer.toByteArray());
    return directory;
  }

  /** A {@code finally} as old compilers wrote it, with JSR and RET. */
  private static void addSubroutine(ClassWriter writer) {
    String descriptor = "(Ljava/lang/String;)Ljava/lang/String;";
    MethodVisitor code =
        writer.visitMethod(Opcodes.ACC_PUBLIC, "subroutine", descriptor, null, null);
    Label subroutine = new Label();
    code.visitCode();
    code.visitJumpInsn(Opcodes.JSR, subroutine);
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitInsn(Opcodes.ARETURN);
    code.visitLabel(subroutine);
    code.visitVarInsn(Opcodes.ASTORE, 2);
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitMethodInsn(Opcodes.INVOKESTATIC, "host/Db", "load", descriptor, false);
    code.visitVarInsn(Opcodes.ASTORE, 1);
    code.visitVarInsn(Opcodes.RET, 2);
    code.visitMaxs(1, 3);
    code.visitEnd();
  }
}
