package io.kdb.server.pg.wire;

import io.kdb.sql.budget.Allowance;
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

    /** The buffer, which doubles as it grows, and the text or the values that are made of it. */
    private static final int MEMORY_PER_BYTE = 4;

    private final Link link;
    private final Duration patience;
    private byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int filled;

    /** What is left of the open body. */
    private int unread;

    /** The patience is how long a client may be silent in the middle of something. */
    public Inbox(Link link, Duration patience) {
        this.link = link;
        this.patience = patience;
    }

    public boolean isEmpty() {
        return position == filled;
    }

    /** Waits for the next message to begin, and returns whether it did in time. A time of zero is for ever. */
    public boolean await(Duration time) {
        skipBody();
        return !isEmpty() || receive(time);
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

    /** Reads a length and the whole body. The limit's name is for the error. */
    public Message body(int limit, String limitName) {
        return body(limit, limitName, Allowance.UNLIMITED);
    }

    /** The same, counting a large body's memory as it arrives. One that is refused for that is dropped. */
    public Message body(int limit, String limitName, Allowance memory) {
        int length = length();
        if (length > limit) {
            throw new Disconnect(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a message of " + length + " bytes is larger than the limit of " + limit + " bytes (" + limitName
                            + ")");
        }
        unread = length;
        for (int arrived = Allowance.STEP_BYTES; arrived < length; arrived += Allowance.STEP_BYTES) {
            require(arrived);
            memory.spend(MEMORY_PER_BYTE * Allowance.STEP_BYTES);
        }
        require(length);
        unread = 0;
        position += length;
        return new Message(buffer, position - length, length);
    }

    /** Reads the length of a body of any size, to be taken in pieces. What is left of it at the next message is dropped. */
    public void openBody() {
        unread = length();
    }

    /** Reads some of the open body, and returns how many bytes: 0 at its end. */
    public int readBody(byte[] into) {
        int count = nextPiece(into.length);
        System.arraycopy(buffer, position - count, into, 0, count);
        return count;
    }

    public void skipBody() {
        while (unread > 0) {
            nextPiece(unread);
        }
    }

    private int length() {
        require(Integer.BYTES);
        int length = ByteBuffer.wrap(buffer).getInt(position);
        position += Integer.BYTES;
        if (length < Integer.BYTES) {
            throw new Disconnect(SqlState.PROTOCOL_VIOLATION, "malformed message: its length is " + length);
        }
        return length - Integer.BYTES;
    }

    private int nextPiece(int most) {
        require(Math.min(unread, 1));
        int count = Math.min(Math.min(most, unread), filled - position);
        position += count;
        unread -= count;
        return count;
    }

    private void require(int length) {
        while (filled - position < length) {
            if (!receive(patience)) {
                throw new Disconnect(
                        SqlState.PROTOCOL_VIOLATION,
                        "the connection is closed because the client was silent in the middle of a request for "
                                + patience.toMillis() + " ms (--client-timeout)");
            }
        }
    }

    private boolean receive(Duration time) {
        if (isEmpty()) {
            buffer = buffer.length > BUFFER_BYTES ? new byte[BUFFER_BYTES] : buffer;
            position = 0;
            filled = 0;
        } else if (filled == buffer.length) {
            filled -= position;
            buffer = Arrays.copyOfRange(buffer, position, position + Math.max(BUFFER_BYTES, 2 * filled));
            position = 0;
        }
        int count =
                link.read(buffer, filled, buffer.length - filled, Math.clamp(time.toMillis(), 0, Integer.MAX_VALUE));
        filled += count;
        return count != Link.TIMED_OUT;
    }
}
