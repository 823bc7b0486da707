package io.kdb.sql.session;

import io.kdb.sql.bind.BindContext;
import io.kdb.sql.bind.Binder;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.saved.Reader;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.Transaction;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of one statement, and all that it holds: its view of the database, its cursor, its share of memory and its
 * notices. A statement that writes asks for {@link #transaction} before it reads anything.
 */
final class Execution implements AutoCloseable {
    /** The command of an execution that only binds its statement, and so waits for nothing and commits nothing. */
    static final String DESCRIBE = "DESCRIBE";

    final long startNanos = System.nanoTime();

    private final long id;
    private final SqlSession session;
    private final String command;
    private final String text;
    private final Engine engine;
    private final SessionOptions options;
    private final FunctionContext functions;
    private final List<? extends Expr> parameters;
    private final QueryContext query;
    private final List<String> notices = new ArrayList<>();
    private final List<String> earlyNotices = new ArrayList<>();
    private final Set<Integer> tablesRead = new LinkedHashSet<>();
    private final TransactionControl control;

    /** The block that was open at the start, and the same if the statement reads and writes in its snapshot. */
    private final @Nullable TransactionBlock around;

    private @Nullable TransactionBlock block;

    /** Whether earlier statements of the block rest on the snapshot, so that this one cannot take a later one. */
    private boolean snapshotIsFixed;

    /** Whether the statement reads a cached or materialized view that lacks rows which its block sees. */
    private boolean missesRows;

    private @Nullable TableWriter writer;
    private @Nullable Snapshot snapshot;
    private @Nullable Transaction transaction;
    private BatchCursor cursor = BatchCursor.EMPTY;

    /** @param text what {@code queries()} and the slow-query log show */
    Execution(SqlSession session, String command, String text, List<? extends Expr> parameters) {
        this(session, command, text, parameters, session.engine().options().limits());
    }

    /** The same under other limits than the database's. */
    Execution(SqlSession session, String command, String text, List<? extends Expr> parameters, QueryLimits limits) {
        this.session = session;
        this.command = command;
        this.text = text;
        this.parameters = parameters;
        engine = session.engine();
        id = engine.newId();
        options = session.options();
        functions = session.functionContext();
        control = session.control();
        around = control.block();
        block = control.joined();
        snapshotIsFixed = block != null && block.hasSnapshot();
        if (block != null) {
            block.hold();
        }
        query = engine.executor().newQuery(options.narrow(limits));
    }

    long id() {
        return id;
    }

    SqlSession session() {
        return session;
    }

    String text() {
        return text;
    }

    long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    Engine engine() {
        return engine;
    }

    /** The statement's limits, and the flag that cancels it. */
    QueryContext query() {
        return query;
    }

    /** Does work whose plans and values count against the statement's memory, and which stops with it. */
    <T> T allowed(Supplier<T> work) {
        return query.allowance().during(work);
    }

    SessionOptions options() {
        return options;
    }

    FunctionContext functions() {
        return functions;
    }

    List<? extends Expr> parameters() {
        return parameters;
    }

    TransactionControl control() {
        return control;
    }

    /** Whether the statement runs between BEGIN and COMMIT. */
    boolean isInBlock() {
        return block != null;
    }

    void failBlock() {
        if (around != null) {
            around.fail();
        }
    }

    /** The one state of the database that the statement reads. */
    Snapshot snapshot() {
        if (transaction != null || block != null) {
            return transaction().snapshot();
        }
        if (snapshot == null) {
            snapshot = engine.store().snapshot();
        }
        return snapshot;
    }

    Transaction transaction() {
        if (block != null) {
            return block.transaction();
        }
        if (transaction == null) {
            transaction = engine.store().begin();
        }
        return transaction;
    }

    /** The statement's one writer, which {@link #commit} finishes. */
    TableWriter writer(int tableId, TableSchema schema) {
        writer = new TableWriter(transaction(), tableId, schema, functions, this::checkCancelled);
        return writer;
    }

    /** Ends the statement's writes. In a block they wait for its COMMIT. */
    void commit() {
        if (writer != null) {
            writer.finish();
        }
        checkCancelled();
        if (block == null) {
            transaction().commit();
        }
    }

    void noteRead(Table table) {
        tablesRead.add(table.id());
        if (missesCommitsTo(table)) {
            noticeOnce(
                    "table '" + table.schema().name()
                            + "' is read as it was at the transaction's first write; COMMIT to see what others have written since");
        }
    }

    private void noticeOnce(String text) {
        if (!notices.contains(text)) {
            notices.add(text);
        }
    }

    /** Whether the isolation level promises commits to a table that the block's snapshot is too old for. */
    private boolean missesCommitsTo(Table table) {
        if (!snapshotIsFixed
                || !control.readsCommitted()
                || table.definition().isDerived()
                || control.status() == TransactionStatus.IDLE) {
            return false;
        }
        try (Snapshot latest = engine.store().snapshot()) {
            return latest.table(table.id()) instanceof Table now
                    && now.lastCommit() > committed().commit();
        }
    }

    /** Says so if a view's schedule is held up, or if a block has to read a view that lacks some of the rows which it sees. */
    void noteViewRead(Table view) {
        engine.views().scheduled().notices(snapshot(), view).forEach(this::noticeOnce);
        if (snapshotIsFixed
                && view.definition().isDerived()
                && snapshot().catalog().chainOf(List.of(view), _ -> true).stream()
                        .anyMatch(link -> !link.pending().isEmpty()
                                || link.sources().stream().anyMatch(transaction()::hasWritten))) {
            noticeOnce("materialized view '" + view.schema().name()
                    + "' is read as it was when the transaction began, without the latest changes to its table");
            missesRows = true;
        }
    }

    void noteCachedViewRead() {
        missesRows |= snapshotIsFixed;
    }

    /** That state without the writes of the statement's own transaction. */
    Snapshot committed() {
        return transaction == null && block == null ? snapshot() : transaction().base();
    }

    <T> T bind(Function<Binder, T> binding) {
        return read(reader -> binding.apply(binder(reader)));
    }

    Binder binder(Reader reader) {
        return new Binder(new BindContext(engine.savedViews().catalog(reader), reader.functions(), parameters));
    }

    /**
     * Resolves the statement's names. If it reads materialized views that lack earlier commits, this waits for them and
     * resolves the names again in a later snapshot, so the statement still reads all of its tables from one.
     */
    <T> T read(Function<Reader, T> binding) {
        Set<String> viewsBehind = new LinkedHashSet<>();
        T bound = allowed(() -> binding.apply(new ViewReader(this, viewsBehind::add)));
        if (command.equals(DESCRIBE)) {
            return bound;
        }
        if (missesRows && block != null && block.isImplicit()) {
            leave(block);
            return read(binding);
        }
        if (viewsBehind.isEmpty() || snapshotIsFixed || engine.options().snapshotReads()) {
            for (String view : viewsBehind) {
                if (engine.views().readWithoutWaiting(snapshot(), view) instanceof String notice) {
                    notices.add(notice);
                }
            }
            return bound;
        }
        long commit = snapshot().commit();
        boolean onlyReads = transaction == null && block == null;
        startOver();
        for (String view : viewsBehind) {
            checkCancelled();
            String notice = engine.views().awaitFresh(view, commit);
            if (notice != null) {
                notices.add(notice);
            }
        }
        if (onlyReads && tablesRead.size() > 1) {
            snapshot = engine.views().atOneCommit(tablesRead);
        }
        return binding.apply(new ViewReader(this, _ -> {}));
    }

    /** Nobody asked for an implicit block, so it is committed rather than have a view lack its writes. */
    private void leave(TransactionBlock implicit) {
        release();
        block = null;
        snapshotIsFixed = false;
        implicit.letGo();
        earlyNotices.addAll(control.giveWay("it reads a view that holds only committed rows"));
    }

    Plan optimize(Plan plan) {
        return options.isOn(Setting.OPTIMIZER) ? Optimizer.optimize(plan) : plan;
    }

    /** Starts a plan. Its cursor is closed with this execution. */
    BatchCursor run(Plan plan) {
        return start(optimize(plan));
    }

    /** The same for a plan that is to run as it is. */
    BatchCursor start(Plan optimized) {
        cursor = engine.executor().run(optimized, query);
        return cursor;
    }

    void notice(String text) {
        notices.add(text);
    }

    /** For IF NOT EXISTS. The outcome is a notice too, since a PostgreSQL client sees no message. */
    String kept(String outcome) {
        notice(outcome);
        return outcome;
    }

    /** Notices that hold however often the statement starts over. */
    void keepNotices(List<String> texts) {
        earlyNotices.addAll(texts);
    }

    Reply message(String outcome) {
        return message(outcome, 0);
    }

    Reply message(String outcome, long rowCount) {
        return new Reply.Message(command, outcome, rowCount, allNotices());
    }

    Reply rows(List<String> names, List<DataType> types, BatchCursor rows) {
        return new Reply.Rows(command, names, types, rows, allNotices());
    }

    private List<String> allNotices() {
        List<String> all = new ArrayList<>(earlyNotices);
        all.addAll(notices);
        return all;
    }

    void cancel() {
        query.cancel();
    }

    void checkCancelled() {
        query.checkCancelled();
    }

    /** Gives up the snapshot and any writes that are not committed. The next read sees the database as it is then. */
    void startOver() {
        release();
        query.allowance().keepOnly(0);
        if (block != null && !snapshotIsFixed) {
            block.forgetSnapshot();
        }
    }

    private void release() {
        try (Snapshot _ = snapshot;
                Transaction _ = transaction;
                BatchCursor _ = cursor) {
            snapshot = null;
            transaction = null;
            writer = null;
            cursor = BatchCursor.EMPTY;
            notices.clear();
        }
    }

    @Override
    public void close() {
        try (query) {
            release();
        } finally {
            if (block != null) {
                block.letGo();
            }
        }
    }
}
