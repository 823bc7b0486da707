package io.kdb.server.pg;

import io.kdb.server.pg.value.Format;
import io.kdb.server.pg.value.RowWriter;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.session.Reply;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters' values. It runs when its rows are first wanted, and sends them in instalments. */
final class Portal implements AutoCloseable {
    private static final String CHANGED_RESULT =
            "the types of the prepared statement's result have changed; prepare it again";

    private final Backend backend;
    private final @Nullable Command command;
    private final List<Literal> parameters;
    private final List<Format> formats;

    private @Nullable Reply reply;
    private @Nullable RowWriter writer;
    private int row;
    private int batchSize;

    /** There is no command for an empty text. */
    Portal(Backend backend, @Nullable Command command, List<Literal> parameters, List<Format> formats) {
        this.backend = backend;
        this.command = command;
        this.parameters = parameters;
        this.formats = formats;
    }

    static boolean isChangedResult(SqlException error) {
        return error.reason().equals(CHANGED_RESULT);
    }

    void describe() {
        if (command != null && command.returnsRows() && start(command) instanceof Reply.Rows rows) {
            new Heading(rows.names(), rows.types()).send(formats, backend.out());
        } else {
            backend.out().signal('n');
        }
    }

    /** Sends up to {@code limit} rows, or all for 0. */
    void execute(int limit) {
        Outbox out = backend.out();
        if (command == null) {
            out.signal('I');
        } else if (start(command) instanceof Reply.Rows rows) {
            long sent = send(rows, limit > 0 ? limit : Long.MAX_VALUE);
            if (limit > 0 && sent == limit) {
                out.signal('s');
            } else {
                out.commandComplete("SELECT " + sent);
            }
        } else {
            out.commandComplete(backend.tag(command, Objects.requireNonNull(reply)));
        }
    }

    @Override
    public void close() {
        if (reply instanceof Reply.Rows rows) {
            rows.cursor().close();
        }
    }

    private Reply start(Command started) {
        backend.focus(started.excerpt());
        if (reply == null) {
            reply = backend.session().execute(started.statement(), parameters);
            reply.notices().forEach(backend.out()::notice);
            if (reply instanceof Reply.Rows rows
                    && !started.keepsPromise(new Heading(rows.names(), rows.types()).oids())) {
                throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, CHANGED_RESULT);
            }
        }
        return reply;
    }

    private long send(Reply.Rows rows, long limit) {
        if (writer == null) {
            writer = new RowWriter(
                    rows.types(),
                    Format.spread(formats, rows.types().size()),
                    backend.session().zone());
        }
        Outbox out = backend.out();
        long sent = 0;
        for (; sent < limit && hasRow(rows.cursor(), writer); sent++) {
            writer.write(row++, out.begin('D'));
            out.end();
        }
        return sent;
    }

    private boolean hasRow(BatchCursor cursor, RowWriter rows) {
        while (row == batchSize) {
            Batch batch = cursor.next();
            if (batch == null) {
                return false;
            }
            rows.load(batch);
            row = 0;
            batchSize = batch.size();
        }
        return true;
    }
}
