package io.kdb.api;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.session.Failures;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Any failure of this API. Its message is fit for a user. A statement that fails has changed nothing. */
public final class KdbException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String sqlState;
    private final int line;
    private final int column;
    private final String hint;

    private KdbException(SqlException error) {
        super(error.getMessage(), error);
        sqlState = error.state().code();
        line = error.position().map(Position::line).orElse(0);
        column = error.position().map(Position::column).orElse(0);
        hint = error.hint().orElse("");
    }

    /** A failure that a server reported. The arguments are what the methods of their names return. */
    public KdbException(String message, String sqlState, int line, int column, String hint) {
        super(message);
        this.sqlState = sqlState;
        this.line = line;
        this.column = column;
        this.hint = hint;
    }

    KdbException(SqlState state, String message) {
        this(new SqlException(state, message));
    }

    /** PostgreSQL's five-character code for the cause, such as {@code 42P01} for a table that does not exist. */
    public String sqlState() {
        return sqlState;
    }

    /** The line of the cause, counted from 1 at the statement's first word, or 0 if it has no place in the text. */
    public int line() {
        return line;
    }

    /** The column of the cause in its line, from 1, or 0. */
    public int column() {
        return column;
    }

    /** What to do instead, where the message does not say so; else empty. */
    public String hint() {
        return hint;
    }

    static KdbException of(Throwable failure) {
        return failure instanceof KdbException known ? known : new KdbException(Failures.of(failure));
    }

    /** Calls into the engine, so that no other kind of exception gets out. */
    static <T extends @Nullable Object> T guard(Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException | VirtualMachineError e) {
            throw of(e);
        }
    }

    static void guardRun(Runnable call) {
        guard(() -> {
            call.run();
            return true;
        });
    }
}
