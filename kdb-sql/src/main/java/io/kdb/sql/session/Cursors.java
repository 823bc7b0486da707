package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Name;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A session's open cursors. Each is a result that has not been read to its end, and so holds its snapshot. */
final class Cursors {
    private static final int MOST = 1_000;

    private final Map<String, Cursor> open = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private long declared;

    Reply run(CursorStatement statement, PreparedStatement prepared, List<Literal> parameters, Execution execution) {
        return switch (statement) {
            case CursorStatement.Declare declare -> declare(declare, prepared.text(), parameters, execution);
            case CursorStatement.Fetch fetch ->
                fetch.shown() ? fetch(fetch, prepared.description(), execution) : move(fetch, execution);
            case CursorStatement.Close(Name name) -> {
                close(name);
                yield execution.message(name == null ? "all cursors closed" : "cursor '" + name + "' closed");
            }
        };
    }

    /** The rows are taken from the cursor as they are read. */
    Reply fetch(CursorStatement.Fetch fetch, @Nullable Description promised, Execution execution) {
        Cursor cursor = named(fetch.name());
        if (promised != null && !promised.types().equals(cursor.rows.types())) {
            throw Description.changed();
        }
        return execution.rows(cursor.rows.names(), cursor.rows.types(), cursor.take(fetch.count()));
    }

    @Nullable
    Description describe(String name) {
        Cursor cursor = open.get(name);
        return cursor == null ? null : new Description(List.of(), true, cursor.rows.names(), cursor.rows.types());
    }

    /** Without a name, closes all. */
    void close(@Nullable Name name) {
        Cursor only = name == null ? null : named(name);
        closeIf(cursor -> only == null || cursor == only);
    }

    void transactionEnded(boolean committed) {
        closeIf(cursor -> cursor.inBlock && !(committed && cursor.hold));
        open.values().forEach(cursor -> cursor.inBlock = false);
    }

    /** How many there have been. */
    long declared() {
        return declared;
    }

    /** Closes those that came after the first {@code count}. */
    void closeAfter(long count) {
        closeIf(cursor -> cursor.number > count);
    }

    /** The query runs as a statement of its own, which lasts until the cursor is closed or read to its end. */
    private Reply declare(CursorStatement.Declare declare, String text, List<Literal> parameters, Execution execution) {
        Name name = declare.name();
        if (!declare.hold()) {
            execution.control().require("DECLARE CURSOR without WITH HOLD");
        }
        if (open.containsKey(name.text())) {
            throw new SqlException(SqlState.DUPLICATE_CURSOR, name.at(), "cursor '" + name + "' already exists");
        }
        if (open.size() == MOST) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "a session can have " + MOST + " cursors; CLOSE some");
        }
        Parser.Parsed query = new Parser.Parsed(declare.query(), parameters.size());
        Reply.Rows rows = (Reply.Rows)
                new PreparedStatement(execution.session(), text, query, new PlanSlot(), List.of()).execute(parameters);
        open.put(
                name.text(),
                new Cursor(rows, declare.hold(), execution.control().block() != null));
        rows.notices().forEach(execution::notice);
        return execution.message("cursor '" + name + "' declared");
    }

    private Reply move(CursorStatement.Fetch move, Execution execution) {
        BatchCursor rows = named(move.name()).take(move.count());
        long moved = 0;
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            moved += batch.size();
        }
        return execution.message("moved over " + moved + " row(s)", moved);
    }

    private void closeIf(Predicate<Cursor> test) {
        List<Cursor> closing = open.values().stream().filter(test).toList();
        open.values().removeAll(closing);
        closing.forEach(cursor -> cursor.rows.cursor().close());
    }

    private Cursor named(Name name) {
        Cursor cursor = open.get(name.text());
        if (cursor == null) {
            throw new SqlException(SqlState.INVALID_CURSOR_NAME, name.at(), "cursor '" + name + "' does not exist");
        }
        return cursor;
    }

    private final class Cursor {
        private final long number = ++declared;
        private final Reply.Rows rows;
        private final boolean hold;

        /** Whether its transaction is still open, whose rollback ends even a cursor that is held. */
        private boolean inBlock;

        private Batch batch = new Batch(0, new Vector[0]);
        private int row;

        Cursor(Reply.Rows rows, boolean hold, boolean inBlock) {
            this.rows = rows;
            this.hold = hold;
            this.inBlock = inBlock;
        }

        BatchCursor take(long count) {
            return new BatchCursor() {
                private long left = count;

                @Override
                public @Nullable Batch next() {
                    Batch part = left == 0 ? null : upTo(left);
                    left -= part == null ? 0 : part.size();
                    return part;
                }

                @Override
                public void close() {}
            };
        }

        /** A copy, since the cursor may be closed or read further while a client still reads these rows. */
        private @Nullable Batch upTo(long count) {
            if (!open.containsValue(this)) {
                throw new SqlException(SqlState.INVALID_CURSOR_NAME, "the cursor has been closed");
            }
            if (row == batch.size()) {
                if (!(nextBatch() instanceof Batch next)) {
                    return null;
                }
                batch = next;
                row = 0;
            }
            int size = (int) Math.min(count, batch.size() - row);
            row += size;
            return batch.slice(row - size, size, VectorBuffer.forColumns(batch.columns().length));
        }

        /** A failure ends the cursor, so that no later FETCH passes over the rows that were lost. */
        private @Nullable Batch nextBatch() {
            try {
                return rows.cursor().next();
            } catch (RuntimeException e) {
                closeIf(this::equals);
                throw e;
            }
        }
    }
}
