package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.file.CsvImport;
import io.kdb.sql.file.CsvOptions;
import io.kdb.sql.file.Source;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.line.TableLines;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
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
    private boolean closed;

    SqlSession(Engine engine) {
        this.engine = engine;
        control = new TransactionControl(engine.store());
        options = new SessionOptions(engine.options().zone());
    }

    public Reply execute(String sql, List<Literal> parameters) {
        return execute(failingBlock(() -> parse(sql, parameters)), parameters);
    }

    private Statement parse(String sql, List<Literal> parameters) {
        Parser.Parsed parsed = Parser.parse(sql, parseLimits());
        if (parsed.parameterCount() != parameters.size()) {
            throw new SqlException(
                    SqlState.UNDEFINED_PARAMETER,
                    "the statement takes " + parsed.parameterCount() + " parameter(s) and was given "
                            + parameters.size());
        }
        return parsed.statement();
    }

    public synchronized Reply execute(Statement statement, List<Literal> parameters) {
        Execution execution = begin(parameters);
        boolean streams = false;
        try {
            Reply reply = failingBlock(() -> {
                control.admit(statement);
                return dispatch(statement, execution);
            });
            if (reply instanceof Reply.Rows rows) {
                streams = true;
                return new Reply.Rows(
                        rows.names(), rows.types(), new ResultCursor(execution, rows.cursor()), rows.notices());
            }
            return reply;
        } finally {
            if (!streams) {
                end(execution);
            }
        }
    }

    private Reply dispatch(Statement statement, Execution execution) {
        return switch (statement) {
            case Query query -> Queries.select(query, execution);
            case Statement.Explain explain -> Queries.explain(explain, execution);
            case WriteStatement write -> WriteStatements.run(write, execution);
            case TableStatement table -> TableStatements.run(table, execution);
            case ViewStatement view -> ViewStatements.run(view, execution);
            case ShowStatement show -> ShowStatements.run(show, execution);
            case SessionStatement session -> SessionStatements.run(session, execution);
            case Statement.Checkpoint _ -> {
                engine.store().checkpoint();
                yield execution.message("checkpoint written");
            }
        };
    }

    public synchronized RowAppender appender(String table) {
        checkOpen();
        control.requireNone("an appender");
        RowAppender appender = new RowAppender(this, Name.of(table));
        appenders.add(appender);
        return appender;
    }

    /** Loads a file as one commit, or in a dry run only checks it. */
    public synchronized CsvImport.Outcome importFile(Source source, CsvOptions csv, boolean dryRun) {
        Execution execution = begin(List.of());
        try {
            return FileImport.run(execution, source, csv, dryRun);
        } finally {
            end(execution);
        }
    }

    /** Stores parsed line protocol as one commit, unless a recent commit had the same key. */
    public synchronized void writeLines(List<TableLines> tables, @Nullable String idempotencyKey) {
        Execution execution = begin(List.of());
        try {
            new LineWrite(tables, idempotencyKey, execution).run();
        } finally {
            end(execution);
        }
    }

    public ParseLimits parseLimits() {
        return engine.options().parseLimits();
    }

    /** Whether a BEGIN is waiting for its COMMIT or ROLLBACK. */
    public boolean inTransaction() {
        return control.block() != null;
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
            control.end();
        }
        engine.forget(this);
    }

    Engine engine() {
        return engine;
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

    private Execution begin(List<Literal> parameters) {
        checkOpen();
        Execution execution = new Execution(engine, options, functionContext(), parameters, control);
        executions.add(execution);
        return execution;
    }

    private void end(Execution execution) {
        if (executions.remove(execution)) {
            execution.close();
            engine.queryTimes().recordSince(execution.startNanos);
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
