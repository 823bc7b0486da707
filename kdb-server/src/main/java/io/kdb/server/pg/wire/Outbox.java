package io.kdb.server.pg.wire;

import io.kdb.sql.error.SqlException;

/** Frames the messages to a client, and holds them until it waits for them or they fill a write. */
public final class Outbox {
    private static final int FLUSH_BYTES = 1 << 16;

    private final Link link;
    private final Bytes bytes = new Bytes();

    /** Where the last whole message ends. What follows is dropped if its writer fails. */
    private int complete;

    public Outbox(Link link) {
        this.link = link;
    }

    /** Starts a message, whose body the caller adds before it calls {@link #end}. */
    public Bytes begin(char type) {
        bytes.truncate(complete);
        bytes.int8(type).openLength();
        return bytes;
    }

    public void end() {
        bytes.closeLength(complete + Byte.BYTES + Integer.BYTES, Integer.BYTES);
        complete = bytes.size();
        if (complete >= FLUSH_BYTES) {
            flush();
        }
    }

    /** A message with no body. */
    public void signal(char type) {
        begin(type);
        end();
    }

    /** The one unframed byte that answers a request for encryption. */
    public void answer(char letter) {
        complete = bytes.int8(letter).size();
        flush();
    }

    public void commandComplete(String tag) {
        begin('C').string(tag);
        end();
    }

    public void parameterStatus(String name, String value) {
        begin('S').string(name).string(value);
        end();
    }

    public void notice(String text) {
        report('N', "NOTICE", "00000", text).int8(0);
        end();
    }

    /**
     * An ErrorResponse that leaves the connection open.
     *
     * @param position the character of the client's text at which the error lies, from 1, or 0 if there is none
     * @param routine the place in PostgreSQL by which drivers know this error, or empty
     */
    public void error(SqlException error, int position, String routine) {
        report('E', "ERROR", error.state().code(), position > 0 ? error.reason() : String.valueOf(error.getMessage()));
        if (position > 0) {
            bytes.int8('P').decimal(position).int8(0);
        }
        error.hint().ifPresent(hint -> bytes.int8('H').string(hint));
        if (!routine.isEmpty()) {
            bytes.int8('R').string(routine);
        }
        bytes.int8(0);
        end();
    }

    public void fatal(SqlException error) {
        report('E', "FATAL", error.state().code(), error.reason()).int8(0);
        end();
        flush();
    }

    public void flush() {
        int length = complete;
        complete = 0;
        link.write(bytes.array(), length);
        bytes.clear();
    }

    private Bytes report(char type, String severity, String code, String text) {
        begin(type).int8('S').string(severity).int8('V').string(severity);
        return bytes.int8('C').string(code).int8('M').string(text);
    }
}
