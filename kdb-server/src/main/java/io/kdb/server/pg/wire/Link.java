package io.kdb.server.pg.wire;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * The bytes to and from one client, with or without TLS. The connection's thread reads and writes. Another thread may
 * ask whether the client has gone or stalled, and may cut it off.
 */
public final class Link {
    /** What {@link #read} returns when nothing came in time. */
    static final int TIMED_OUT = 0;

    private static final int WRITE_BYTES = 1 << 17;
    private static final int LOOK_AHEAD_BYTES = 4096;
    private static final int LINGER_MILLIS = 1000;

    private final Socket plain;
    private volatile Socket socket;
    private final Lock reading = new ReentrantLock();

    /** What {@link #isGone} had to read in order to find out. */
    private final byte[] ahead = new byte[LOOK_AHEAD_BYTES];

    private int aheadCount;
    private volatile boolean writing;
    private volatile long writeStartNanos;

    public Link(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        socket.setKeepAlive(true);
        plain = socket;
        this.socket = socket;
    }

    public InetAddress peer() {
        return plain.getInetAddress();
    }

    public boolean isEncrypted() {
        return socket instanceof SSLSocket;
    }

    /** The certificate that the client was shown, if any. */
    public @Nullable X509Certificate certificate() {
        return socket instanceof SSLSocket secure
                        && secure.getSession().getLocalCertificates()[0] instanceof X509Certificate shown
                ? shown
                : null;
    }

    public void startTls(SSLContext context) {
        try {
            SSLSocket secure = (SSLSocket) context.getSocketFactory().createSocket(plain, null, true);
            secure.startHandshake();
            socket = secure;
        } catch (IOException e) {
            throw Disconnect.silent(e);
        }
    }

    /** Reads at least one byte, unless the time runs out. A timeout of 0 is none. */
    int read(byte[] into, int offset, int length, int timeoutMillis) {
        reading.lock();
        try {
            if (aheadCount == 0) {
                return receive(into, offset, length, timeoutMillis);
            }
            int count = Math.min(length, aheadCount);
            System.arraycopy(ahead, 0, into, offset, count);
            aheadCount -= count;
            System.arraycopy(ahead, count, ahead, 0, aheadCount);
            return count;
        } finally {
            reading.unlock();
        }
    }

    /** Writes in pieces, so that a slow reader is told from one that has stopped. */
    void write(byte[] bytes, int length) {
        try {
            for (int from = 0; from < length; from += WRITE_BYTES) {
                writeStartNanos = System.nanoTime();
                writing = true;
                socket.getOutputStream().write(bytes, from, Math.min(WRITE_BYTES, length - from));
            }
        } catch (IOException e) {
            throw Disconnect.silent(e);
        } finally {
            writing = false;
        }
    }

    /** Whether the client is known to have closed its end. Only a read can tell, so this may take a millisecond. */
    public boolean isGone() {
        // A write finds out by itself, and under TLS a read may have to wait for it.
        if (writing || !reading.tryLock()) {
            return false;
        }
        try {
            if (aheadCount < ahead.length) {
                aheadCount += receive(ahead, aheadCount, ahead.length - aheadCount, 1);
            }
            return false;
        } catch (Disconnect _) {
            return true;
        } finally {
            reading.unlock();
        }
    }

    /** Whether a write has been waiting this long for the client to read. */
    public boolean isBlockedFor(Duration time) {
        return writing && System.nanoTime() - writeStartNanos > time.toNanos();
    }

    /** Makes reads meet the end of the stream, while replies can still be written. */
    public void stopReading() {
        try {
            plain.shutdownInput();
        } catch (IOException _) {
            cut();
        }
    }

    /** Closes after a last error. A socket that is closed with input unread is reset, which would lose that error. */
    public void closeGently() {
        try {
            socket.shutdownOutput();
            plain.setSoTimeout(LINGER_MILLIS);
            long endNanos = System.nanoTime() + Duration.ofMillis(LINGER_MILLIS).toNanos();
            byte[] unwanted = new byte[LOOK_AHEAD_BYTES];
            int count = 0;
            while (count >= 0 && System.nanoTime() < endNanos) {
                count = plain.getInputStream().read(unwanted);
            }
        } catch (IOException _) {
            // The client has gone or does not hang up; either way the socket is closed next.
        }
        cut();
    }

    /** Closes at once, and fails any read or write in progress. */
    public void cut() {
        try {
            plain.close();
        } catch (IOException _) {
            // The descriptor is released all the same.
        }
    }

    private int receive(byte[] into, int offset, int length, int timeoutMillis) {
        try {
            socket.setSoTimeout(timeoutMillis);
            int count = socket.getInputStream().read(into, offset, length);
            if (count < 0) {
                throw Disconnect.silent(null);
            }
            return count;
        } catch (SocketTimeoutException _) {
            return TIMED_OUT;
        } catch (IOException e) {
            throw Disconnect.silent(e);
        }
    }
}
