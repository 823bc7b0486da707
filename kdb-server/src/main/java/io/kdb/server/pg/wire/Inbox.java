package io.kdb.server.pg.wire;

import io.kdb.sql.error.SqlState;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;

/**
 * Cuts a client's bytes into messages: a type byte, a 32-bit length that counts itself, and a body. Messages of the
 * start-up have no type. The buffer grows with the bytes that arrive, never with the length that is claimed.
 */
public final class Inbox {
    private static final int BUFFER_BYTES = 1 << 14;

    private final Link link;
    private final Duration patience;
    private byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int filled;

    /** The patience is how long a client may be silent in the middle of something. */
    public Inbox(Link link, Duration patience) {
        this.link = link;
        this.patience = patience;
    }

    public boolean isEmpty() {
        return position == filled;
    }

    /** Waits for the next message to begin, and returns whether it did before patience ran out. */
    public boolean awaitBriefly() {
        return !isEmpty() || receive(patienceMillis());
    }

    public void awaitForEver() {
        if (isEmpty()) {
            receive(0);
        }
    }

    public char peekType() {
        require(1);
        return (char) Byte.toUnsignedInt(buffer[position]);
    }

    public char type() {
        char type = peekType();
        position++;
        return type;
    }

    /** Reads the length of a body, which the caller then takes with {@link #read} or {@link #skip}. */
    public int length() {
        require(Integer.BYTES);
        int length = ByteBuffer.wrap(buffer).getInt(position);
        position += Integer.BYTES;
        if (length < Integer.BYTES) {
            throw new Disconnect(SqlState.PROTOCOL_VIOLATION, "malformed message: its length is " + length);
        }
        return length - Integer.BYTES;
    }

    /** Reads a length and the whole body. The limit's name is for the error. */
    public Message body(int limit, String limitName) {
        int length = length();
        if (length > limit) {
            throw new Disconnect(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a message of " + length + " bytes is larger than the limit of " + limit + " bytes (" + limitName
                            + ")");
        }
        require(length);
        position += length;
        return new Message(buffer, position - length, length);
    }

    /** Reads from one to {@code length} bytes of a body, and returns how many. */
    public int read(byte[] into, int offset, int length) {
        require(1);
        int count = Math.min(length, filled - position);
        System.arraycopy(buffer, position, into, offset, count);
        position += count;
        return count;
    }

    public void skip(int length) {
        for (int left = length; left > 0; ) {
            require(1);
            int count = Math.min(left, filled - position);
            position += count;
            left -= count;
        }
    }

    /** The end of a connection whose client has been silent for too long, while it was {@code doing} something. */
    public Disconnect stalled(SqlState state, String doing) {
        return new Disconnect(
                state,
                "the connection is closed because the client was silent " + doing + " for " + patience.toMillis()
                        + " ms (--client-timeout)");
    }

    private void require(int length) {
        while (filled - position < length) {
            if (!receive(patienceMillis())) {
                throw stalled(SqlState.PROTOCOL_VIOLATION, "in the middle of a request");
            }
        }
    }

    private int patienceMillis() {
        return Math.clamp(patience.toMillis(), 1, Integer.MAX_VALUE);
    }

    private boolean receive(int timeoutMillis) {
        if (isEmpty()) {
            buffer = buffer.length > BUFFER_BYTES ? new byte[BUFFER_BYTES] : buffer;
            position = 0;
            filled = 0;
        } else if (filled == buffer.length) {
            filled -= position;
            buffer = Arrays.copyOfRange(buffer, position, position + Math.max(BUFFER_BYTES, 2 * filled));
            position = 0;
        }
        int count = link.read(buffer, filled, buffer.length - filled, timeoutMillis);
        filled += count;
        return count != Link.TIMED_OUT;
    }
}
