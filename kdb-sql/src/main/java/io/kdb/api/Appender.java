package io.kdb.api;

import io.kdb.sql.session.RowAppender;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds rows to a table without SQL: set values, end the row, and commit after any number of rows, even more than fit in
 * memory. Columns count from 0, and one that is not set is NULL. A value is converted as INSERT would convert it.
 *
 * <p>Between BEGIN and COMMIT, {@link #commit} adds the rows to that transaction instead.
 *
 * <p>A setter that fails changes nothing. When {@link #endRow} or {@link #commit} fails to write, all rows since the
 * last commit are discarded.
 */
public final class Appender implements AutoCloseable {
    private final RowAppender rows;

    Appender(RowAppender rows) {
        this.rows = rows;
    }

    /** The table's columns. */
    public List<Column> columns() {
        return rows.schema().columns().stream()
                .map(column -> Column.of(column.name(), column.type()))
                .toList();
    }

    public void setLong(int column, long value) {
        try {
            rows.setLong(column, value);
        } catch (RuntimeException e) {
            throw KdbException.of(e);
        }
    }

    public void setDouble(int column, double value) {
        try {
            rows.setDouble(column, value);
        } catch (RuntimeException e) {
            throw KdbException.of(e);
        }
    }

    public void setString(int column, @Nullable String value) {
        try {
            rows.setString(column, value);
        } catch (RuntimeException e) {
            throw KdbException.of(e);
        }
    }

    /** Sets a time in nanoseconds since 1970 in UTC. */
    public void setTimestamp(int column, long nanos) {
        try {
            rows.setTimestamp(column, nanos);
        } catch (RuntimeException e) {
            throw KdbException.of(e);
        }
    }

    public void setBoolean(int column, boolean value) {
        setObject(column, value);
    }

    /** Sets a value of any class that {@link Session#execute} takes as a parameter. */
    public void setObject(int column, @Nullable Object value) {
        KdbException.guardRun(() -> rows.set(column, JavaValues.toLiteral(value)));
    }

    /** Ends the row and begins the next. */
    public void endRow() {
        try {
            rows.endRow();
        } catch (RuntimeException e) {
            throw KdbException.of(e);
        }
    }

    /**
     * Makes the rows since the last commit durable and visible, all at once. The appender can then take more.
     *
     * @return how many rows they were
     */
    public long commit() {
        return KdbException.guard(rows::commit);
    }

    /** Discards the rows that were not committed. */
    @Override
    public void close() {
        KdbException.guardRun(rows::close);
    }
}
