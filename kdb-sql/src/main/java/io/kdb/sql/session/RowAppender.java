package io.kdb.sql.session;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Role;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows value by value, and hands them a batch at a time to a {@link TableWriter}. Its transaction begins with
 * the first batch, so an idle appender holds no snapshot. Only the handing over takes the session's monitor.
 */
public final class RowAppender implements AutoCloseable {
    private static final int MAX_PENDING_VALUES = 1 << 17;

    private final SqlSession session;
    private final TargetColumns target;
    private final DataType.Kind[] kinds;
    private final PendingColumn[] columns;
    private final int capacity;
    private final boolean[] generated;

    /** The columns that have a default, and for each column whether the current row has set it. */
    private final int[] defaulted;

    private final boolean[] given;
    private List<Expr> defaults = List.of();

    /** The session's transaction, while the rows go into that and not into one of the appender's own. */
    private @Nullable TransactionBlock block;

    private @Nullable Transaction transaction;
    private @Nullable TableWriter writer;
    private int pendingRows;
    private long writtenRows;
    private boolean inRow;
    private boolean closed;

    RowAppender(SqlSession session, Name table) {
        this.session = session;
        TransactionBlock open = session.control().joined();
        try (Snapshot latest = session.engine().store().snapshot()) {
            Snapshot snapshot = open == null ? latest : open.transaction().snapshot();
            target = new TargetColumns(TableWriter.target(snapshot, table).schema(), session.functionContext());
        }
        List<DataType> types = target.schema().types();
        capacity = Math.min(Batch.MAX_ROWS, MAX_PENDING_VALUES / types.size());
        kinds = types.stream().map(DataType::kind).toArray(DataType.Kind[]::new);
        columns = types.stream().map(type -> new PendingColumn(type, capacity)).toArray(PendingColumn[]::new);
        TableConstraints constraints = TableConstraints.of(target.schema());
        given = new boolean[columns.length];
        generated = new boolean[columns.length];
        for (int column = 0; column < columns.length; column++) {
            generated[column] = constraints.isGenerated(column);
        }
        defaulted = IntStream.range(0, columns.length)
                .filter(column -> constraints.defaultOf(column) != null)
                .toArray();
    }

    public TableSchema schema() {
        return target.schema();
    }

    public void setLong(int column, long value) {
        DataType.Kind kind = enter(column);
        if (kind == DataType.Kind.LONG || (kind == DataType.Kind.INT && value == (int) value)) {
            columns[column].setLong(pendingRows, value);
        } else if (kind == DataType.Kind.TIMESTAMP) {
            // SQL would read the number as microseconds, where the rest of the API means nanoseconds.
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    "column '" + target.get(column).name() + "' is a TIMESTAMP; use setTimestamp()");
        } else {
            set(column, new Literal(value, DataType.LONG));
        }
    }

    public void setDouble(int column, double value) {
        if (enter(column) == DataType.Kind.DOUBLE) {
            columns[column].setDouble(pendingRows, value);
        } else {
            set(column, new Literal(value, DataType.DOUBLE));
        }
    }

    public void setTimestamp(int column, long nanos) {
        if (enter(column) == DataType.Kind.TIMESTAMP) {
            columns[column].setLong(pendingRows, nanos);
        } else {
            set(column, new Literal(nanos, DataType.TIMESTAMP));
        }
    }

    public void setString(int column, @Nullable String value) {
        DataType.Kind kind = enter(column);
        if (kind == DataType.Kind.SYMBOL || kind == DataType.Kind.STRING) {
            columns[column].set(pendingRows, value);
        } else {
            set(column, new Literal(value, DataType.STRING));
        }
    }

    /** Sets a value of any type that an INSERT could give the column. */
    public void set(int column, Literal value) {
        enter(column);
        columns[column].set(pendingRows, target.convert(column, value, null));
    }

    public void endRow() {
        checkOpen();
        if (defaulted.length > 0) {
            fillDefaults();
        }
        inRow = false;
        if (++pendingRows == capacity) {
            handOver(false);
        }
    }

    /** Commits the rows since the last commit, and returns how many they were. */
    public long commit() {
        checkOpen();
        if (inRow) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "the last row is not complete; call endRow() before commit()");
        }
        long rows = writtenRows + pendingRows;
        if (rows > 0) {
            handOver(true);
        }
        return rows;
    }

    @Override
    public void close() {
        synchronized (session) {
            closed = true;
            endTransaction();
            session.forget(this);
        }
    }

    private DataType.Kind enter(int column) {
        checkOpen();
        if (column < 0 || column >= kinds.length) {
            throw new SqlException(
                    SqlState.UNDEFINED_COLUMN,
                    "no column " + column + ": table '" + schema().name() + "' has columns 0 to " + (kinds.length - 1));
        }
        if (generated[column]) {
            target.requireSettable(column, null);
        }
        given[column] = true;
        inRow = true;
        return kinds[column];
    }

    /** A batch is like a statement: {@code now()} is the time of its first row. */
    private void fillDefaults() {
        if (pendingRows == 0) {
            TargetColumns now = new TargetColumns(schema(), session.functionContext());
            defaults = Arrays.stream(defaulted).mapToObj(now::defaultOf).toList();
        }
        for (int i = 0; i < defaulted.length; i++) {
            int column = defaulted[i];
            if (!given[column]) {
                columns[column].set(pendingRows, target.convert(column, defaults.get(i), null));
            }
            given[column] = false;
        }
    }

    private void handOver(boolean commits) {
        synchronized (session) {
            checkOpen();
            boolean continues = false;
            try {
                admit();
                if (commits && writtenRows == 0 && block == null) {
                    Contention.retry(this::endTransaction, () -> write(true));
                } else {
                    write(commits);
                }
                continues = !commits;
            } catch (SqlException | StoreException e) {
                throw Failures.of(e)
                        .within("the " + (writtenRows + pendingRows) + " row(s) since the last commit failed");
            } finally {
                for (PendingColumn column : columns) {
                    column.clear(pendingRows);
                }
                writtenRows += pendingRows;
                pendingRows = 0;
                if (!continues) {
                    endTransaction();
                }
            }
        }
    }

    private void admit() {
        TransactionControl control = session.control();
        if (transaction != null) {
            control.authorize(Role.WRITER, "an appender", true);
            if (control.joined() != block) {
                throw new SqlException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "a transaction began or ended while the appender was writing");
            }
            return;
        }
        control.admitRows("an appender");
        block = control.joined();
        if (block != null) {
            block.setAppending(true);
            transaction = block.transaction();
        }
    }

    /** Returns how many rows it wrote. */
    private int write(boolean commits) {
        if (transaction == null) {
            transaction = session.engine().store().begin();
        }
        if (writer == null) {
            writer = newWriter(transaction);
        }
        if (pendingRows > 0) {
            Vector[] vectors = new Vector[columns.length];
            Arrays.setAll(vectors, i -> columns[i].vector(pendingRows));
            writer.insert(new Batch(pendingRows, vectors));
        }
        if (commits) {
            writer.finish();
            if (block == null) {
                transaction.commit();
            } else {
                block.setAppending(false);
            }
        }
        return pendingRows;
    }

    private TableWriter newWriter(Transaction open) {
        Table table = TableWriter.target(open.snapshot(), Name.of(schema().name()));
        if (!table.schema().columns().equals(schema().columns())) {
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "the columns of table '" + schema().name() + "' have changed; open a new appender");
        }
        return new TableWriter(open, table.id(), table.schema(), session.functionContext(), () -> {});
    }

    /** Rows that were left half written in the session's transaction fail it. */
    private void endTransaction() {
        if (block != null && block.isAppending()) {
            block.setAppending(false);
            block.fail();
        }
        try (Transaction _ = block == null ? transaction : null) {
            block = null;
            transaction = null;
            writer = null;
            writtenRows = 0;
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the appender is closed");
        }
    }
}
