package io.kdb.api;

import io.kdb.sql.session.Description;
import io.kdb.sql.session.PreparedStatement;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is parsed once and run many times, in the session that prepared it. Each run is planned for its values,
 * so it skips as much data as the same statement with literals.
 */
public final class Prepared {
    private final PreparedStatement statement;
    private final SqlSession session;

    Prepared(PreparedStatement statement, SqlSession session) {
        this.statement = statement;
        this.session = session;
    }

    /** {@code $1, $2, ...}, each with the type that its place calls for, or else STRING. */
    public List<Column> parameters() {
        List<DataType> types = KdbException.guard(statement::describe).parameters();
        return IntStream.range(0, types.size())
                .mapToObj(i -> Column.of("$" + (i + 1), types.get(i)))
                .toList();
    }

    /**
     * The result's columns, found without running the statement; none if it gives a message. Once this or
     * {@link #parameters} has been called, a run that would give other types fails.
     */
    public List<Column> columns() {
        Description description = KdbException.guard(statement::describe);
        return Column.of(description.names(), description.types());
    }

    /** Runs it as {@link Session#execute} does. */
    public Result execute(@Nullable Object... parameters) {
        return KdbException.guard(() -> new Result(statement.execute(JavaValues.toLiterals(parameters)), session));
    }
}
