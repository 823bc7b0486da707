package io.kdb.sql.session;

import io.kdb.sql.access.Identity;
import io.kdb.sql.access.Permissions;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.columnar.FileSchema;
import io.kdb.sql.columnar.Times;
import io.kdb.sql.columnar.parquet.ParquetWriter;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.file.FileLoad;
import io.kdb.sql.file.LoadOptions;
import io.kdb.sql.file.source.Source;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.line.TableLines;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.stream.RecordWriter;
import io.kdb.sql.syntax.CopyStatement;
import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Role;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.UserStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One client's statements and settings. It works for one thread at a time: whatever it does, reading rows included, it
 * does under its own monitor, so that closing it from another thread waits for the step in progress.
 */
public final class SqlSession implements AutoCloseable {
    private final Engine engine;
    private final SessionOptions options;
    private final Set<Execution> executions = ConcurrentHashMap.newKeySet();
    private final Set<RowAppender> appenders = new HashSet<>();
    private final TransactionControl control;
    private final long id;
    private volatile Identity caller;
    private Set<String> namedStatements = new HashSet<>();
    private @Nullable CopyChannel copyChannel;
    private boolean closed;

    SqlSession(Engine engine, Identity caller) {
        this.engine = engine;
        this.caller = caller;
        id = engine.newId();
        options = new SessionOptions(
                engine.options().zone(), caller.name(), () -> engine.accounts().roleOf(caller()) == Role.ADMIN);
        control = new TransactionControl(engine, this::caller, options);
    }

    public Reply execute(String sql, List<Literal> parameters) {
        try (Allowance syntax = engine.newAllowance()) {
            return prepare(sql, List.of(), syntax).execute(parameters);
        }
    }

    /** Parses a statement. The types of its first parameters may be declared, with {@code null} for one to be inferred. */
    public PreparedStatement prepare(String sql, List<@Nullable DataType> declared) {
        try (Allowance syntax = engine.newAllowance()) {
            return prepare(sql, declared, syntax);
        }
    }

    /** The same for a caller that counts the syntax for as long as it keeps the statement. */
    public PreparedStatement prepare(String sql, List<@Nullable DataType> declared, Allowance syntax) {
        return failingBlock(() -> {
            RecentQueries.Entry entry =
                    syntax.during(() -> engine.recentQueries().parse(sql));
            return new PreparedStatement(this, sql, entry.parsed(), entry.plans(), declared);
        });
    }

    public Reply execute(Statement statement, List<Literal> parameters) {
        Parser.Parsed parsed = new Parser.Parsed(statement, parameters.size());
        return new PreparedStatement(this, Printer.print(statement), parsed, new PlanSlot(), List.of())
                .execute(parameters);
    }

    synchronized Description describe(PreparedStatement prepared, List<@Nullable DataType> known) {
        checkOpen();
        Statement statement = prepared.statement();
        return failingBlock(() -> {
            engine.accounts().require(caller, Permissions.needed(statement, caller), Commands.of(statement));
            return Description.of(statement, known, standIns -> {
                if (control.joined() instanceof TransactionBlock block) {
                    block.showWrites();
                }
                return new Execution(this, Execution.DESCRIBE, prepared.text(), standIns);
            });
        });
    }

    synchronized Reply execute(PreparedStatement prepared, List<Literal> values) {
        checkOpen();
        Statement statement = prepared.statement();
        List<String> notices = failingBlock(() -> control.admit(statement));
        List<Literal> parameters = failingBlock(() -> prepared.typed(values, functionContext()));
        Execution execution = begin(Commands.of(statement), prepared.text(), parameters);
        execution.keepNotices(notices);
        boolean streams = false;
        try {
            Reply reply = failingBlock(() -> execution.allowed(() -> dispatch(prepared, parameters, execution)));
            if (reply instanceof Reply.Rows rows) {
                if (!prepared.returnsRows()) {
                    throw new IllegalStateException(rows.command() + " gave rows that no client expects");
                }
                streams = true;
                return new Reply.Rows(
                        rows.command(),
                        rows.names(),
                        rows.types(),
                        new ResultCursor(execution, rows.cursor()),
                        rows.notices());
            }
            return reply;
        } finally {
            if (!streams) {
                end(execution);
            }
        }
    }

    private Reply dispatch(PreparedStatement prepared, List<Literal> parameters, Execution execution) {
        return switch (prepared.statement()) {
            case Query query -> Queries.select(query, prepared.description(), prepared.plans(), execution);
            case Statement.Explain explain -> Queries.explain(explain, execution);
            case WriteStatement write -> WriteStatements.run(write, execution);
            case CopyStatement copy -> CopyStatements.run(copy, copyChannel, execution);
            case TableStatement table -> TableStatements.run(table, execution);
            case ViewStatement view -> ViewStatements.run(view, execution);
            case ShowStatement show -> ShowStatements.run(show, execution);
            case SessionStatement session -> SessionStatements.run(session, execution);
            case CursorStatement cursor -> control.cursors().run(cursor, prepared, parameters, execution);
            case UserStatement user -> UserStatements.run(user, execution);
            case Statement.CancelQuery cancel -> RunningQueries.cancel(cancel, execution);
            case Statement.Checkpoint _ -> {
                engine.store().checkpoint();
                yield execution.message("checkpoint written");
            }
        };
    }

    /** All rows of a table or a materialized view, by key and then by time. Another view keeps its own order. */
    public synchronized Reply.Rows readTable(String name) {
        checkOpen();
        if (control.block() instanceof TransactionBlock block && block.hasSnapshot()) {
            return WholeTable.find(name, block.transaction().snapshot()).read(this);
        }
        WholeTable table;
        try (Snapshot latest = engine.store().snapshot()) {
            table = WholeTable.find(name, latest);
        }
        return table.read(this);
    }

    /** Writes rows as Parquet, with the threads and the memory that a query has. */
    public void writeParquet(FileSchema schema, BatchCursor rows, Times times, OutputStream out) throws IOException {
        try (Allowance memory = engine.newAllowance()) {
            new ParquetWriter(schema, times, engine.options().threads(), memory).write(rows, out);
        }
    }

    public synchronized RowAppender appender(String table) {
        checkOpen();
        RowAppender appender = failingBlock(() -> {
            control.admitRows("an appender");
            return new RowAppender(this, Name.of(table));
        });
        appenders.add(appender);
        return appender;
    }

    /** Loads a file as one commit, or in a dry run only checks it. */
    public synchronized FileLoad.Outcome importFile(Source source, LoadOptions loading, boolean dryRun) {
        return load(
                "an import",
                "import into " + loading.table(),
                execution -> FileImport.run(execution, source, loading, dryRun));
    }

    /** Stores parsed line protocol as one commit, unless a recent commit had the same key. */
    public synchronized void writeLines(List<TableLines> tables, @Nullable String idempotencyKey) {
        load("line protocol", "line protocol", execution -> {
            new LineWrite(tables, idempotencyKey, execution).run();
            return true;
        });
    }

    /** Stores the first records of a stream as one commit. It has no timeout, which every retry would meet again. */
    public synchronized RecordWriter.Outcome writeRecords(RecordWriter writer, RecordWriter.Request request) {
        return load("a feed", "Kafka feed", engine.options().limits().withoutTimeout(), execution -> {
            control.requireNone("a feed");
            return engine.contention()
                    .takeTurns(
                            writer.tables(),
                            execution,
                            () -> writer.write(request, execution.functions(), execution::checkCancelled));
        });
    }

    private <T> T load(String what, String text, Function<Execution, T> work) {
        return load(what, text, engine.options().limits(), work);
    }

    private <T> T load(String what, String text, QueryLimits limits, Function<Execution, T> work) {
        checkOpen();
        return failingBlock(() -> {
            control.admitRows(what);
            Execution execution = begin(new Execution(this, "INSERT", text, List.of(), limits));
            try {
                return execution.allowed(() -> work.apply(execution));
            } finally {
                end(execution);
            }
        });
    }

    public Identity caller() {
        return caller;
    }

    /** What {@code pg_backend_pid()} gives. */
    public int id() {
        return (int) (id & Integer.MAX_VALUE);
    }

    public SessionOptions options() {
        return options;
    }

    /** Gives COPY a client to exchange rows with. */
    public synchronized void copyThrough(CopyChannel channel) {
        copyChannel = channel;
    }

    /** Gives DEALLOCATE and DISCARD ALL the names of the client's prepared statements to remove from. */
    public synchronized void deallocateFrom(Set<String> names) {
        namedStatements = names;
    }

    /**
     * Makes the statements until {@link #endImplicit} one transaction, as those of one PostgreSQL message are. A lone
     * statement is better off without: it then runs again by itself if it loses a conflict.
     */
    public synchronized void beginImplicit() {
        control.beginImplicit();
    }

    /** Commits them, or discards them if one has failed. After a BEGIN among them the transaction stays open. */
    public synchronized void endImplicit() {
        control.endImplicit();
    }

    /** Fails the open transaction for an error that did not come from a statement. */
    public void failTransaction() {
        control.fail();
    }

    public TransactionStatus transactionStatus() {
        return control.status();
    }

    public ParseLimits parseLimits() {
        return engine.options().parseLimits();
    }

    /** Whether a BEGIN is waiting for its COMMIT or ROLLBACK. */
    public boolean inTransaction() {
        return control.status() != TransactionStatus.IDLE;
    }

    /** Whether a transaction, a cursor or an unread result keeps an old state of the database alive. */
    public synchronized boolean holdsSnapshot() {
        return !executions.isEmpty() || (control.block() instanceof TransactionBlock block && block.hasSnapshot());
    }

    /** The columns of a cursor that DECLARE has opened. */
    public synchronized @Nullable Description describeCursor(String name) {
        return control.cursors().describe(name);
    }

    public ZoneId zone() {
        return options.zone();
    }

    /** Stops the running statement and the results that are still open. Any thread may call it. */
    public void cancel() {
        executions.forEach(Execution::cancel);
    }

    @Override
    public void close() {
        cancel();
        synchronized (this) {
            closed = true;
            List.copyOf(appenders).forEach(RowAppender::close);
            executions.forEach(this::end);
            control.end(false);
        }
        engine.forget(this);
    }

    Engine engine() {
        return engine;
    }

    TransactionControl control() {
        return control;
    }

    /** The guest who creates the first user keeps their rights, so that they can go on to create the others. */
    void keepRights() {
        if (caller.equals(Identity.GUEST)) {
            caller = Identity.OWNER;
        }
    }

    boolean isAdmin() {
        return options.isOn(Setting.IS_SUPERUSER);
    }

    Set<String> namedStatements() {
        return namedStatements;
    }

    Stream<Execution> executions() {
        return executions.stream();
    }

    FunctionContext functionContext() {
        return new FunctionContext(
                options.zone(), Nanos.of(engine.options().clock().instant()));
    }

    void forget(RowAppender appender) {
        appenders.remove(appender);
    }

    void checkOpen() {
        if (closed) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the session is closed");
        }
    }

    /** Runs a part of a statement, whose failure is also that of the open transaction. */
    private <T> T failingBlock(Supplier<T> part) {
        try {
            return part.get();
        } catch (RuntimeException | Error e) {
            control.fail();
            throw e;
        }
    }

    private Execution begin(String command, String text, List<Literal> parameters) {
        return begin(new Execution(this, command, text, parameters));
    }

    private Execution begin(Execution execution) {
        executions.add(execution);
        return execution;
    }

    private void end(Execution execution) {
        if (executions.remove(execution)) {
            execution.close();
            engine.queryTimes().recordSince(execution.startNanos);
            control.statementEnded();
            RunningQueries.logIfSlow(execution, engine.options().slowQuery());
        }
    }

    /** A statement's rows. The statement ends with the last of them, with a failure, or when they are closed. */
    private final class ResultCursor implements BatchCursor {
        private final Execution execution;
        private final BatchCursor rows;
        private boolean finished;

        ResultCursor(Execution execution, BatchCursor rows) {
            this.execution = execution;
            this.rows = rows;
        }

        @Override
        public @Nullable Batch next() {
            synchronized (SqlSession.this) {
                if (finished) {
                    return null;
                }
                checkOpen();
                Batch batch;
                try {
                    execution.checkCancelled();
                    batch = rows.next();
                } catch (RuntimeException | Error e) {
                    execution.failBlock();
                    throw e;
                }
                if (batch == null) {
                    close();
                }
                return batch;
            }
        }

        @Override
        public void close() {
            synchronized (SqlSession.this) {
                finished = true;
                end(execution);
            }
        }
    }
}
