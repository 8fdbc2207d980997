package corral.command;

/** A command's arguments, without its name. A client may encode one only when it is asked for. */
public interface Args {
  int count();

  byte[] get(int index);
}
