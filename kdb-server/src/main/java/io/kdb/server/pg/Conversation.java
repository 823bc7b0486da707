package io.kdb.server.pg;

import io.kdb.server.pg.wire.Disconnect;
import io.kdb.server.pg.wire.Inbox;
import io.kdb.server.pg.wire.Message;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.session.Failures;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** A logged-in client's requests, one after the other, and what follows an error in one. */
final class Conversation {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Backend backend;
    private final Inbox in;
    private final Outbox out;
    private final Requests requests;
    private final Duration idleTimeout;
    private final CancelKey key;

    /** After an error in an extended query, everything up to the next Sync is dropped. */
    private boolean skipping;

    /** Counts the starts and the ends of requests, so it is odd during one. */
    private final AtomicLong steps = new AtomicLong();

    private long stepsWhenWatched;

    Conversation(Backend backend, Duration idleTimeout) {
        this.backend = backend;
        this.idleTimeout = idleTimeout;
        in = backend.in();
        out = backend.out();
        requests = new Requests(backend);
        key = new CancelKey(backend.session().id(), RANDOM.nextInt());
    }

    CancelKey key() {
        return key;
    }

    /** Returns when the client says goodbye. */
    void run() {
        backend.reportSettings();
        out.begin('K').int32(key.process()).int32(key.secret());
        out.end();
        backend.ready();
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
        if (!in.await(backend.session().holdsSnapshot() ? idleTimeout : Duration.ZERO)) {
            throw new Disconnect(
                    SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT,
                    "the connection is closed because its transaction was idle for " + idleTimeout.toMillis()
                            + " ms (--idle-transaction-timeout)");
        }
        return in.type();
    }

    private void answer(char type) {
        if ("QPBDECHSFdcf".indexOf(type) < 0) {
            throw new Disconnect(SqlState.PROTOCOL_VIOLATION, "malformed message: its type is " + (int) type);
        }
        // The types in lower case are what is left of a COPY that failed.
        if ((skipping && type != 'S') || Character.isLowerCase(type)) {
            in.openBody();
            return;
        }
        skipping = !attempt(
                () -> dispatch(type, in.body(backend.messageBytes(), "--max-statement-size", backend.memory())));
        backend.memory().keepOnly(requests.keptBytes());
        if (type == 'Q' || type == 'S' || type == 'F') {
            skipping = false;
            attempt(requests::sync);
            backend.ready();
        }
    }

    /** Returns whether the step succeeded. If not, the client has been told. */
    private boolean attempt(Runnable step) {
        try {
            step.run();
            return true;
        } catch (Disconnect end) {
            throw end;
        } catch (RuntimeException | VirtualMachineError e) {
            backend.fail(Failures.of(e));
            return false;
        } finally {
            backend.focus(null);
        }
    }

    private void dispatch(char type, Message message) {
        switch (type) {
            case 'Q' -> requests.query(message);
            case 'P' -> requests.parse(message);
            case 'B' -> requests.bind(message);
            case 'D' -> requests.describe(message);
            case 'E' -> requests.execute(message);
            case 'C' -> requests.close(message);
            case 'H' -> out.flush();
            case 'S' -> message.end();
            default ->
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED, "calls of functions by oid are not supported; use SELECT");
        }
    }
}
