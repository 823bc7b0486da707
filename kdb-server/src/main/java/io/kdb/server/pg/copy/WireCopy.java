package io.kdb.server.pg.copy;

import io.kdb.server.pg.value.Format;
import io.kdb.server.pg.value.RowWriter;
import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Inbox;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.session.CopyChannel;
import io.kdb.sql.session.Reply;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.syntax.CopyFormat;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;

/** The messages that begin and end a COPY, in either direction. */
public final class WireCopy implements CopyChannel {
    /** How binary COPY begins. Flags and the length of an extension follow, in 32 bits each. */
    static final String SIGNATURE = "PGCOPY\n\377\r\n\0";

    /** What binary COPY has in place of a number of fields after its last row. */
    static final int TRAILER = -1;

    private final Inbox in;
    private final Outbox out;
    private final SqlSession session;

    public WireCopy(Inbox in, Outbox out, SqlSession session) {
        this.in = in;
        this.out = out;
        this.session = session;
    }

    @Override
    public BatchCursor receive(List<String> names, List<DataType> types, CopyFormat format) {
        CopyData data = new CopyData(in);
        int rowBytes = session.parseLimits().statementBytes();
        RowReader reader = format.kind() == CopyFormat.Kind.BINARY
                ? new BinaryReader(data, rowBytes)
                : new LineReader(data, format, names, rowBytes);
        announce('G', format, types.size());
        out.flush();
        return new IncomingRows(reader, data, format.header(), names, types, session.zone());
    }

    @Override
    public long send(Reply.Rows rows, CopyFormat format) {
        long count = format.kind() == CopyFormat.Kind.BINARY ? sendBinary(rows, format) : sendLines(rows, format);
        out.signal('c');
        return count;
    }

    private long sendLines(Reply.Rows rows, CopyFormat format) {
        LineWriter lines = new LineWriter(format, rows.names());
        announce('H', format, rows.types().size());
        if (format.header() != CopyFormat.Header.FALSE) {
            lines.writeHeader(out.begin('d'));
            out.end();
        }
        RowWriter values = values(rows, Format.EXACT_TEXT);
        long count = 0;
        for (; values.next(); count++) {
            lines.write(values, out.begin('d'));
            out.end();
        }
        return count;
    }

    /** Clients expect a row in each message, so the signature shares one with the first row. */
    private long sendBinary(Reply.Rows rows, CopyFormat format) {
        announce('H', format, rows.types().size());
        RowWriter values = values(rows, Format.BINARY);
        long count = 0;
        for (; values.next(); count++) {
            values.write(beginBinary(count == 0));
            out.end();
        }
        beginBinary(count == 0).int16(TRAILER);
        out.end();
        return count;
    }

    private Bytes beginBinary(boolean first) {
        Bytes body = out.begin('d');
        return first
                ? body.add(SIGNATURE.getBytes(StandardCharsets.ISO_8859_1))
                        .int32(0)
                        .int32(0)
                : body;
    }

    private RowWriter values(Reply.Rows rows, Format format) {
        return new RowWriter(
                rows.cursor(), rows.types(), Collections.nCopies(rows.types().size(), format), session.zone());
    }

    private void announce(char type, CopyFormat format, int columns) {
        int code = (format.kind() == CopyFormat.Kind.BINARY ? Format.BINARY : Format.TEXT).code();
        Bytes body = out.begin(type).int8(code).int16(columns);
        for (int i = 0; i < columns; i++) {
            body.int16(code);
        }
        out.end();
    }
}
