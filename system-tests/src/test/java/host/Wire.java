package host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.locks.ReentrantLock;

/** Lists of strings, null allowed, between the test's JVM and a host's. */
public final class Wire implements Closeable {
  private final Socket socket;
  private final DataInputStream in;
  private final DataOutputStream out;
  private final ReentrantLock sending = new ReentrantLock();

  public Wire(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  static Wire connect(String portProperty) throws IOException {
    return new Wire(new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger(portProperty)));
  }

  public void send(String... words) throws IOException {
    sending.lock();
    try {
      out.writeInt(words.length);
      for (String word : words) {
        byte[] bytes = word == null ? new byte[0] : word.getBytes(UTF_8);
        out.writeInt(word == null ? -1 : bytes.length);
        out.write(bytes);
      }
      out.flush();
    } finally {
      sending.unlock();
    }
  }

  public String[] receive() throws IOException {
    String[] words = new String[in.readInt()];
    for (int i = 0; i < words.length; i++) {
      int length = in.readInt();
      words[i] = length < 0 ? null : new String(in.readNBytes(length), UTF_8);
    }
    return words;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
