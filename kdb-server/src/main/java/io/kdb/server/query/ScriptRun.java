package io.kdb.server.query;

import io.javalin.http.Context;
import io.kdb.server.http.ErrorReplies;
import io.kdb.server.query.Statements.Statement;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.output.JsonObject;
import io.kdb.sql.session.Failures;
import io.kdb.sql.session.Reply;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.column.BatchCursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a request's statements up to the first that fails, and sends the last reply with the notices of all. */
final class ScriptRun {
    private static final int MOST_NOTICES = 100;

    private final Context context;
    private final Sessions.Lease lease;
    private final SqlSession session;
    private final Answer answer;
    private final Set<String> notices = new LinkedHashSet<>();
    private @Nullable Statement running;
    private long completed;

    ScriptRun(Context context, Sessions.Lease lease, Answer answer) {
        this.context = context;
        this.lease = lease;
        this.answer = answer;
        session = lease.session();
    }

    void run(Statements statements, Departure departure) throws IOException {
        try {
            for (boolean last = false; !last; completed++) {
                Statement statement = statements.next();
                last = !statements.hasNext();
                if (statements.allRead()) {
                    departure.watch();
                }
                departure.check();
                running = statement;
                reply(session.execute(statement.text(), List.of()), last);
                running = null;
            }
        } catch (UncheckedIOException unreadable) {
            throw unreadable;
        } catch (RuntimeException | VirtualMachineError e) {
            fail(Failures.of(e));
        }
    }

    /** Sends a whole table in the place of a script's rows. */
    void readTable(String table, Departure departure) throws IOException {
        try {
            departure.watch();
            reply(session.readTable(table), true);
        } catch (RuntimeException | VirtualMachineError e) {
            fail(Failures.of(e));
        }
    }

    private void reply(Reply reply, boolean last) throws IOException {
        reply.notices().stream().limit(MOST_NOTICES - notices.size()).forEach(notices::add);
        try (BatchCursor cursor = reply instanceof Reply.Rows rows ? rows.cursor() : BatchCursor.EMPTY) {
            if (last) {
                send(reply);
            } else {
                // Rows that nobody sees may still fail.
                new RowRange(null).countAll(cursor);
            }
        }
    }

    private void send(Reply reply) throws IOException {
        if (session.inTransaction() && !lease.outlastsRequest()) {
            throw new SqlException(
                    SqlState.ACTIVE_SQL_TRANSACTION,
                    "the request left its transaction open, so it was rolled back; end it with COMMIT, or use a"
                            + " session from /api/sessions");
        }
        tellTransaction();
        List<String> all = new ArrayList<>(notices);
        switch (reply) {
            case Reply.Rows rows ->
                answer.rows(
                        new Reply.Rows(rows.command(), rows.names(), rows.types(), rows.cursor(), all, rows.table()));
            case Reply.Message message ->
                JsonAnswer.begin(context)
                        .put("message", message.text())
                        .notices(all)
                        .put("ddl", "OK")
                        .end();
        }
    }

    private void fail(SqlException error) throws IOException {
        if (context.res().isCommitted()) {
            answer.breakOff(error);
            return;
        }
        if (error.state() == SqlState.INTERNAL_ERROR) {
            throw error;
        }
        context.res().resetBuffer();
        context.res().setHeader("Content-Disposition", null);
        context.status(ErrorReplies.statusOf(error.state()));
        tellTransaction();
        JsonObject json = JsonAnswer.begin(context).error(error);
        if (running instanceof Statement statement) {
            json.put("position", error.position().map(statement::offsetOf).orElse(statement.offset()));
        }
        if (completed > 0) {
            json.put("completed", completed);
        }
        json.end();
    }

    private void tellTransaction() {
        if (lease.outlastsRequest()) {
            context.header("KDB-Transaction", session.inTransaction() ? "open" : "none");
        }
    }
}
