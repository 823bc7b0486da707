package io.kdb.api;

import io.kdb.sql.session.SqlSession;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Runs statements, and keeps what SET changes. For one thread at a time, except for {@link #cancel}. */
public final class Session implements AutoCloseable {
    private final SqlSession session;

    Session(SqlSession session) {
        this.session = session;
    }

    /**
     * Runs one statement. A write is one commit, durable and visible when this returns. A result with rows must be read
     * to its end or closed.
     *
     * @param parameters the values of {@code $1, $2, ...} or of each {@code ?}: null, Boolean, Integer, Long, Double,
     *     BigDecimal, String, Instant, OffsetDateTime, ZonedDateTime, LocalDate or Duration
     */
    public Result execute(String sql, @Nullable Object... parameters) {
        return KdbException.guard(() -> new Result(session.execute(sql, JavaValues.toLiterals(parameters))));
    }

    /** Splits a text of any length into its statements, for {@link #execute}. The caller closes the reader. */
    public Script script(Reader text) {
        return new Script(text);
    }

    /** The fastest way to add rows to a table. */
    public Appender appender(String table) {
        return new Appender(KdbException.guard(() -> session.appender(table)));
    }

    /** Makes the running statement, and results that are still open, fail soon. Later statements run as usual. */
    public void cancel() {
        session.cancel();
    }

    /** Closes this session's results and appenders too. */
    @Override
    public void close() {
        KdbException.guardRun(session::close);
    }
}
