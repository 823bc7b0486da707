package io.kdb.server.pg;

import io.kdb.server.pg.value.Format;
import io.kdb.server.pg.value.RowWriter;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.session.Reply;
import io.kdb.sql.session.TransactionStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters' values. It runs when it is first needed, and sends its rows in instalments. */
final class Portal implements AutoCloseable {
    private final Backend backend;
    private final Outbox out;
    private final @Nullable Command command;
    private final List<Literal> parameters;
    private final List<Format> formats;

    private @Nullable Result result;

    /** False from the start of each step until it has succeeded, and for good once a write has run. */
    private boolean runnable = true;

    private record Result(Reply.Rows rows, Heading heading, RowWriter writer) {}

    /** An empty text has no command. */
    Portal(Backend backend, @Nullable Command command, List<Literal> parameters, List<Format> formats) {
        this.backend = backend;
        out = backend.out();
        this.command = command;
        this.parameters = parameters;
        this.formats = formats;
    }

    boolean returnsRows() {
        return command != null && command.returnsRows();
    }

    void describe() {
        if (command == null || !command.returnsRows()) {
            out.signal('n');
            return;
        }
        beginStep(command);
        open(command).heading().send(formats, out);
        runnable = true;
    }

    /** Sends up to {@code limit} rows, or all for 0. */
    void execute(int limit) {
        if (command == null) {
            out.signal('I');
            return;
        }
        beginStep(command);
        if (command.returnsRows()) {
            send(open(command), limit > 0 ? limit : Long.MAX_VALUE);
            runnable = true;
        } else {
            out.commandComplete(run(command).tag(0));
        }
    }

    @Override
    public void close() {
        runnable = false;
        if (result != null) {
            result.rows().cursor().close();
        }
    }

    private void beginStep(Command stepping) {
        backend.focus(stepping.excerpt());
        if (!runnable) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the portal has ended; bind the statement again");
        }
        if (result != null && backend.session().transactionStatus() == TransactionStatus.FAILED) {
            throw new SqlException(
                    SqlState.IN_FAILED_SQL_TRANSACTION,
                    "current transaction is aborted, so its portals give no more rows; run ROLLBACK");
        }
        runnable = false;
    }

    private Reply run(Command statement) {
        Reply reply = statement.run(parameters);
        reply.notices().forEach(out::notice);
        return reply;
    }

    private Result open(Command query) {
        if (result == null) {
            Reply.Rows rows = (Reply.Rows) run(query);
            try {
                Heading heading = query.heading(rows.names(), rows.types());
                List<Format> spread = Format.spread(formats, rows.types().size());
                result = new Result(
                        rows,
                        heading,
                        new RowWriter(
                                rows.cursor(),
                                rows.types(),
                                spread,
                                backend.session().zone()));
            } catch (RuntimeException e) {
                rows.cursor().close();
                throw e;
            }
        }
        return result;
    }

    private void send(Result source, long limit) {
        RowWriter writer = source.writer();
        long sent = 0;
        for (; sent < limit && writer.next(); sent++) {
            writer.write(out.begin('D'));
            out.end();
        }
        if (sent == limit) {
            out.signal('s');
        } else {
            out.commandComplete(source.rows().tag(sent));
        }
    }
}
