package io.kdb.api;

import io.kdb.sql.columnar.Times;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.ValueText;
import io.kdb.sql.output.CsvTable;
import io.kdb.sql.output.JsonObject;
import io.kdb.sql.output.Notation;
import io.kdb.sql.session.Reply;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.io.StoreException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gives back: a message, or rows. Rows are computed as they are read, all from one snapshot of the
 * database, so a result may be larger than memory, and {@link #next} may fail. Columns count from 0.
 *
 * <p>The getters for primitives fail on NULL; the others return {@code null}.
 */
public final class Result implements AutoCloseable {
    private static final Batch NO_ROWS = new Batch(0, new Vector[0]);

    private final Reply reply;
    private final SqlSession session;
    private final List<Column> columns;
    private final List<DataType> types;
    private final BatchCursor cursor;
    private Batch batch = NO_ROWS;
    private int row = -1;
    private @Nullable KdbException failure;

    Result(Reply reply, SqlSession session) {
        this.reply = reply;
        this.session = session;
        if (reply instanceof Reply.Rows rows) {
            types = rows.types();
            columns = Column.of(rows.names(), types);
            cursor = rows.cursor();
        } else {
            types = List.of();
            columns = List.of();
            cursor = BatchCursor.EMPTY;
        }
        // Most queries that fail do so before their first row, and a caller expects that from execute.
        fetch();
    }

    /** Whether the statement is one that gives rows, even if there are none. Otherwise it has a {@link #message}. */
    public boolean hasRows() {
        return reply instanceof Reply.Rows;
    }

    public List<Column> columns() {
        return columns;
    }

    /** What the statement did, such as {@code 3 row(s) inserted}. Empty for a result with rows. */
    public String message() {
        return reply instanceof Reply.Message message ? message.text() : "";
    }

    /** How many rows the statement inserted, updated or deleted. */
    public long rowsWritten() {
        return reply instanceof Reply.Message message ? message.rowCount() : 0;
    }

    /** Warnings, such as that a view was read before it had caught up. */
    public List<String> notices() {
        return reply.notices();
    }

    /** Moves to the next row, the first one at first. After the last it returns false, and the result is closed. */
    public boolean next() {
        if (row + 1 == batch.size()) {
            fetch();
            if (batch.size() == 0) {
                return false;
            }
        }
        row++;
        return true;
    }

    public boolean isNull(int column) {
        return vector(column).isNull(row);
    }

    /** An INT or a LONG, or a TIMESTAMP as nanoseconds since 1970. */
    public long getLong(int column) {
        Vector vector = present(column);
        return switch (types.get(column).kind()) {
            case INT, LONG, TIMESTAMP -> vector.getLong(row);
            default -> throw mismatch(column, "a long");
        };
    }

    /** Any number, as the nearest double. */
    public double getDouble(int column) {
        Vector vector = present(column);
        return switch (types.get(column).kind()) {
            case DOUBLE -> vector.getDouble(row);
            case INT, LONG, DECIMAL -> ((Number) Objects.requireNonNull(vector.get(row))).doubleValue();
            default -> throw mismatch(column, "a double");
        };
    }

    public boolean getBoolean(int column) {
        Vector vector = present(column);
        if (!types.get(column).equals(DataType.BOOLEAN)) {
            throw mismatch(column, "a boolean");
        }
        return vector.getLong(row) != 0;
    }

    public @Nullable Instant getInstant(int column) {
        return switch (getObject(column)) {
            case null -> null;
            case Instant instant -> instant;
            default -> throw mismatch(column, "an Instant");
        };
    }

    /** A value of any type as text. Times are in UTC, and a double has the fewest digits that read back the same. */
    public @Nullable String getString(int column) {
        Object value = vector(column).get(row);
        return value == null ? null : ValueText.format(value, types.get(column));
    }

    /** A value of any type, in the class that its {@link ColumnType} names. */
    public @Nullable Object getObject(int column) {
        Object value = vector(column).get(row);
        return value == null ? null : JavaValues.toJava(value, types.get(column));
    }

    /**
     * Writes one line of JSON, as {@code kdb sql --format json} does: the message, or the rows that have not been read.
     * If the query fails, the line ends with {@code error} in place of {@code count}, and then the failure is thrown.
     */
    public void writeJson(OutputStream out) throws IOException {
        JsonObject json = new JsonObject(out);
        try {
            if (hasRows()) {
                json.result(names(), types, unread(), notices());
            } else {
                json.put("message", message()).notices(notices());
            }
        } catch (KdbException e) {
            json.put("error", String.valueOf(e.getMessage())).end();
            throw e;
        }
        json.end();
    }

    /** Writes a header and the rows that have not been read as CSV in UTF-8. A message writes nothing. */
    public void writeCsv(OutputStream out) throws IOException {
        if (hasRows()) {
            CsvTable csv = new CsvTable(out, Notation.CSV);
            try {
                csv.write(names(), types, unread());
            } finally {
                csv.end();
            }
        }
    }

    /**
     * Writes the rows that have not been read as a Parquet file, and closes this result but not the stream. After a
     * failure the stream lacks the file's footer, so no reader takes it.
     */
    public void writeParquet(OutputStream out, ExportTimes times) throws IOException {
        if (!(reply instanceof Reply.Rows rows)) {
            throw new KdbException(SqlState.WRONG_OBJECT_TYPE, "the statement gives no rows to write as Parquet");
        }
        try (this) {
            session.writeParquet(rows.fileSchema(), unread(), Times.valueOf(times.name()), out);
        } catch (SqlException | StoreException | VirtualMachineError e) {
            throw KdbException.of(e);
        }
    }

    /** Stops the query and releases its snapshot. */
    @Override
    public void close() {
        batch = NO_ROWS;
        row = -1;
        KdbException.guardRun(cursor::close);
    }

    private List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    private BatchCursor unread() {
        return () -> {
            if (!next()) {
                return null;
            }
            int first = row;
            row = batch.size() - 1;
            return first == 0 ? batch : batch.slice(first, batch.size() - first, VectorBuffer.forColumns(types.size()));
        };
    }

    private void fetch() {
        if (failure != null) {
            throw failure;
        }
        batch = NO_ROWS;
        row = -1;
        try {
            batch = Objects.requireNonNullElse(cursor.next(), NO_ROWS);
        } catch (RuntimeException | VirtualMachineError e) {
            close();
            failure = KdbException.of(e);
            throw failure;
        }
    }

    private Vector vector(int column) {
        if (row < 0) {
            throw new KdbException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "there is no current row; call next() first");
        }
        if (column < 0 || column >= columns.size()) {
            throw new KdbException(
                    SqlState.UNDEFINED_COLUMN,
                    "no column " + column + ": the result has columns 0 to " + (columns.size() - 1));
        }
        return batch.column(column);
    }

    private Vector present(int column) {
        Vector vector = vector(column);
        if (vector.isNull(row)) {
            throw new KdbException(
                    SqlState.DATA_EXCEPTION,
                    "column '" + columns.get(column).name() + "' is NULL in this row; ask isNull() first");
        }
        return vector;
    }

    private KdbException mismatch(int column, String wanted) {
        Column found = columns.get(column);
        return new KdbException(
                SqlState.DATATYPE_MISMATCH,
                "column '" + found.name() + "' is " + found.typeName() + " and cannot be read as " + wanted);
    }
}
