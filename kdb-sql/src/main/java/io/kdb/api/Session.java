package io.kdb.api;

import io.kdb.sql.file.source.Source;
import io.kdb.sql.session.SqlSession;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements, and keeps what SET changes. For one thread at a time, except for {@link #cancel}. */
public final class Session implements AutoCloseable {
    private final SqlSession session;

    Session(SqlSession session) {
        this.session = session;
    }

    /**
     * Runs one statement. Outside a transaction a write is one commit, durable and visible when this returns.
     * A result with rows must be read
     * to its end or closed.
     *
     * @param parameters the values of {@code $1, $2, ...} or of each {@code ?}: null, Boolean, Integer, Long, Double,
     *     BigDecimal, String, Instant, OffsetDateTime, ZonedDateTime, LocalDate or Duration
     */
    public Result execute(String sql, @Nullable Object... parameters) {
        return KdbException.guard(() -> new Result(session.execute(sql, JavaValues.toLiterals(parameters)), session));
    }

    /**
     * All rows of a table or a materialized view, sorted by its key column and then by time, as {@code kdb export} writes
     * them. {@link Result#writeParquet} records that order in the file. Any other view gives its rows in its own order.
     */
    public Result readTable(String name) {
        return KdbException.guard(() -> new Result(session.readTable(name), session));
    }

    /** Parses a statement, to run it many times or to learn its types. */
    public Prepared prepare(String sql) {
        return new Prepared(KdbException.guard(() -> session.prepare(sql, List.of())), session);
    }

    /** Whether a BEGIN is waiting for its COMMIT or ROLLBACK. Closing the session would roll it back. */
    public boolean inTransaction() {
        return session.inTransaction();
    }

    /** Splits a text of any length into its statements, for {@link #execute}. The caller closes the reader. */
    public Script script(Reader text) {
        return new Script(text, session.parseLimits());
    }

    /** The fastest way to add rows to a table. */
    public Appender appender(String table) {
        return new Appender(KdbException.guard(() -> session.appender(table)));
    }

    /**
     * Loads a file of CSV, JSON Lines, line protocol or Parquet, zipped or not, or a folder of Parquet files, into a table
     * that is created if it is missing. It is one commit, of any size; if it fails, nothing has changed.
     */
    public ImportReport importFile(Path file, ImportOptions options) {
        return load(Source.of(file), options);
    }

    /**
     * Loads a stream in the same way, and leaves it open. If it is Parquet, and while a guess may need revising, it is copied to a
     * temporary file.
     *
     * @param name what errors call the stream
     */
    public ImportReport importFile(InputStream stream, String name, ImportOptions options) {
        return load(Source.of(stream, name), options);
    }

    private ImportReport load(Source source, ImportOptions options) {
        return KdbException.guard(() -> new ImportReport(session.importFile(
                source.reportingTo(options.progress()), options.loadOptions(session.zone()), options.isDryRun())));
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
