package bench.hit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;

/** A socket that drops what is written, and answers each read with one cached value. */
final class StubSocket extends Socket {
  private static final byte[] REPLY =
      ("$" + Hit.VALUE.length() + "\r\n" + Hit.VALUE + "\r\n").getBytes(US_ASCII);
  private static final SocketAddress NOWHERE =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @Override
  public InputStream getInputStream() {
    return new InputStream() {
      @Override
      public int read() {
        throw new UnsupportedOperationException("Jedis reads into its buffer");
      }

      @Override
      public int read(byte[] buffer, int offset, int length) {
        System.arraycopy(REPLY, 0, buffer, offset, REPLY.length);
        return REPLY.length;
      }
    };
  }

  @Override
  public OutputStream getOutputStream() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public SocketAddress getRemoteSocketAddress() {
    return NOWHERE;
  }

  @Override
  public boolean isBound() {
    return true;
  }

  @Override
  public boolean isConnected() {
    return true;
  }
}
