package io.kdb.server.pg.copy;

import io.kdb.server.pg.wire.Disconnect;
import io.kdb.server.pg.wire.Inbox;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;

/** The bytes of a client's CopyData messages up to its CopyDone. A message may be of any size, and end anywhere. */
final class CopyData {
    static final int END = -1;

    private static final int BUFFER_BYTES = 1 << 14;

    private final Inbox in;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int filled;
    private boolean done;

    CopyData(Inbox in) {
        this.in = in;
    }

    static SqlException malformed(String cause) {
        return new SqlException(SqlState.BAD_COPY_FILE_FORMAT, cause);
    }

    static SqlException tooLong(int rowBytes) {
        return new SqlException(
                SqlState.PROGRAM_LIMIT_EXCEEDED,
                "the row is larger than the limit of " + rowBytes + " bytes (--max-statement-size)");
    }

    int peek() {
        while (position == filled) {
            if (done) {
                return END;
            }
            fill();
        }
        return Byte.toUnsignedInt(buffer[position]);
    }

    int read() {
        int next = peek();
        position += next == END ? 0 : 1;
        return next;
    }

    boolean accept(int wanted) {
        return peek() == wanted && read() == wanted;
    }

    /** Reads on to the CopyDone, and returns whether there were only line breaks before it. */
    boolean isAtEnd() {
        int next = read();
        while (next == '\n' || next == '\r') {
            next = read();
        }
        return next == END;
    }

    private void fill() {
        position = 0;
        filled = in.readBody(buffer);
        if (filled > 0) {
            return;
        }
        char type = in.type();
        switch (type) {
            case 'd' -> in.openBody();
            case 'c', 'H', 'S' -> {
                // A client of the extended protocol sends its Sync before it learns that the statement is a COPY.
                in.openBody();
                in.skipBody();
                done = type == 'c';
            }
            case 'f' -> {
                String reason =
                        in.body(BUFFER_BYTES, "the reason of a CopyFail").string();
                throw new SqlException(SqlState.QUERY_CANCELED, "the client gave up the COPY: " + reason);
            }
            default ->
                throw new Disconnect(
                        SqlState.PROTOCOL_VIOLATION,
                        "a message of type " + (int) type + " came in the middle of a COPY");
        }
    }
}
