package io.kdb.server.pg;

import io.kdb.server.pg.wire.Disconnect;
import io.kdb.server.pg.wire.Inbox;
import io.kdb.server.pg.wire.Message;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.session.Failures;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A logged-in client's requests, one after the other, and what follows an error in one. */
final class Conversation {
    private static final String ROUTINE_OF_CHANGED_RESULT = "RevalidateCachedQuery";

    private final Backend backend;
    private final Inbox in;
    private final Outbox out;
    private final ExtendedQuery extended;

    /** After an error in an extended query, everything up to the next Sync is dropped. */
    private boolean skipping;

    /** Counts the starts and the ends of requests, so it is odd during one. */
    private final AtomicLong steps = new AtomicLong();

    private long stepsWhenWatched;

    Conversation(Backend backend) {
        this.backend = backend;
        in = backend.in();
        out = backend.out();
        extended = new ExtendedQuery(backend);
    }

    void greet(Map<String, String> settings, Clients.Key key) {
        backend.configure(settings);
        out.begin('K').int32(key.process()).int32(key.secret());
        out.end();
        backend.ready();
    }

    /** Returns when the client says goodbye. */
    void run() {
        for (char type = awaitRequest(); type != 'X'; type = awaitRequest()) {
            steps.incrementAndGet();
            answer(type);
            steps.incrementAndGet();
        }
    }

    /** Whether the request that was in progress at the last call still is. For the one thread that watches. */
    boolean isStillBusy() {
        long before = stepsWhenWatched;
        stepsWhenWatched = steps.get();
        return stepsWhenWatched == before && before % 2 == 1;
    }

    /** Any thread may call it. Between requests it does nothing, and so spares a portal that waits for a fetch. */
    void cancel() {
        if (steps.get() % 2 == 1) {
            backend.session().cancel();
        }
    }

    private char awaitRequest() {
        if (!backend.isInTransaction() && !extended.hasPortals()) {
            in.awaitForEver();
        } else if (!in.awaitBriefly()) {
            throw in.stalled(SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT, "in a transaction");
        }
        return in.type();
    }

    private void answer(char type) {
        if ("QPBDECHSFdcf".indexOf(type) < 0) {
            throw new Disconnect(SqlState.PROTOCOL_VIOLATION, "malformed message: its type is " + (int) type);
        }
        // What is left of a COPY that failed is dropped too.
        if ((skipping && type != 'S') || Character.isLowerCase(type)) {
            in.skip(in.length());
            return;
        }
        boolean endsRequest = type == 'Q' || type == 'S' || type == 'F';
        skipping = !attempt(type) && !endsRequest;
        if (endsRequest) {
            if (!backend.isInTransaction()) {
                extended.closePortals();
            }
            backend.ready();
        }
    }

    private boolean attempt(char type) {
        try {
            backend.focus(null);
            dispatch(type, in.body(backend.messageBytes(), "--max-statement-size"));
            return true;
        } catch (Disconnect end) {
            throw end;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            SqlException error = Failures.of(e);
            out.error(error, backend.positionOf(error), Portal.isChangedResult(error) ? ROUTINE_OF_CHANGED_RESULT : "");
            out.flush();
            return false;
        }
    }

    private void dispatch(char type, Message message) {
        switch (type) {
            case 'Q' -> query(message);
            case 'P' -> extended.parse(message);
            case 'B' -> extended.bind(message);
            case 'D' -> extended.describe(message);
            case 'E' -> extended.execute(message);
            case 'C' -> extended.close(message);
            case 'H' -> out.flush();
            case 'S' -> extended.sync();
            default ->
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED, "calls of functions by oid are not supported; use SELECT");
        }
    }

    /** A simple query. Nothing runs unless all of its statements parse. */
    private void query(Message message) {
        String text = message.string();
        message.end();
        extended.dropUnnamed();
        List<Command> commands = Command.parseAll(text, backend);
        if (commands.isEmpty()) {
            out.signal('I');
        }
        for (Command command : commands) {
            try (Portal portal = new Portal(backend, command, List.of(), List.of())) {
                if (command.returnsRows()) {
                    portal.describe();
                }
                portal.execute(0);
            }
        }
        extended.sync();
    }
}
