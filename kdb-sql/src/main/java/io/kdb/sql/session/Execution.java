package io.kdb.sql.session;

import io.kdb.sql.bind.BindContext;
import io.kdb.sql.bind.Binder;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.saved.Reader;
import io.kdb.store.Transaction;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run of one statement, and all that it holds: its view of the database, its cursor, its share of memory and its
 * notices. A statement that writes asks for {@link #transaction} before it reads anything.
 */
final class Execution implements AutoCloseable {
    private final Engine engine;
    private final SessionOptions options;
    private final FunctionContext functions;
    private final List<Literal> parameters;
    private final QueryContext query;
    private final List<String> notices = new ArrayList<>();
    private @Nullable Snapshot snapshot;
    private @Nullable Transaction transaction;
    private BatchCursor cursor = BatchCursor.EMPTY;

    Execution(Engine engine, SessionOptions options, FunctionContext functions, List<Literal> parameters) {
        this.engine = engine;
        this.options = options;
        this.functions = functions;
        this.parameters = parameters;
        query = engine.executor().newQuery(engine.options().limits());
    }

    Engine engine() {
        return engine;
    }

    /** The statement's limits, and the flag that cancels it. */
    QueryContext query() {
        return query;
    }

    SessionOptions options() {
        return options;
    }

    FunctionContext functions() {
        return functions;
    }

    /** The one state of the database that the statement reads. */
    Snapshot snapshot() {
        if (transaction != null) {
            return transaction.snapshot();
        }
        if (snapshot == null) {
            snapshot = engine.store().snapshot();
        }
        return snapshot;
    }

    Transaction transaction() {
        if (transaction == null) {
            transaction = engine.store().begin();
        }
        return transaction;
    }

    void commit() {
        checkCancelled();
        transaction().commit();
    }

    /** That state without the writes of the statement's own transaction. */
    Snapshot committed() {
        return transaction == null ? snapshot() : transaction.snapshot();
    }

    <T> T bind(Function<Binder, T> binding) {
        return read(reader ->
                binding.apply(new Binder(new BindContext(engine.savedViews().catalog(reader), functions, parameters))));
    }

    /**
     * Resolves the statement's names. If it reads materialized views that lack earlier commits, this waits for them and
     * resolves the names again in a later snapshot, so the statement still reads all of its tables from one.
     */
    <T> T read(Function<Reader, T> binding) {
        Set<String> viewsBehind = new LinkedHashSet<>();
        T bound = binding.apply(new ViewReader(this, viewsBehind::add));
        if (viewsBehind.isEmpty()) {
            return bound;
        }
        long commit = snapshot().commit();
        startOver();
        for (String view : viewsBehind) {
            checkCancelled();
            String notice = engine.views().awaitFresh(view, commit);
            if (notice != null) {
                notices.add(notice);
            }
        }
        return binding.apply(new ViewReader(this, _ -> {}));
    }

    Plan optimize(Plan plan) {
        return options.optimizes() ? Optimizer.optimize(plan) : plan;
    }

    /** Starts a plan. Its cursor is closed with this execution. */
    BatchCursor run(Plan plan) {
        cursor = engine.executor().run(optimize(plan), query);
        return cursor;
    }

    void notice(String text) {
        notices.add(text);
    }

    Reply message(String text) {
        return new Reply.Message(text, List.copyOf(notices));
    }

    Reply rows(List<String> names, List<DataType> types, BatchCursor rows) {
        return new Reply.Rows(names, types, rows, List.copyOf(notices));
    }

    void cancel() {
        query.cancel();
    }

    void checkCancelled() {
        query.checkCancelled();
    }

    /** Gives up the snapshot and any writes that are not committed. The next read sees the database as it is then. */
    void startOver() {
        try (Snapshot _ = snapshot;
                Transaction _ = transaction;
                BatchCursor _ = cursor) {
            snapshot = null;
            transaction = null;
            cursor = BatchCursor.EMPTY;
            notices.clear();
        }
    }

    @Override
    public void close() {
        try (query) {
            startOver();
        }
    }
}
