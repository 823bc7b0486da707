package io.kdb.sql.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement failed, for a reason that its author can read. */
public final class SqlException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private static final int LONGEST_REASON = 4096;

    private final SqlState state;
    private final transient @Nullable Position position;
    private final String reason;
    private @Nullable String hint;

    public SqlException(SqlState state, String cause) {
        this(state, null, cause);
    }

    public SqlException(SqlState state, @Nullable Position at, String cause) {
        super(at == null ? shortened(cause) : at + ": " + shortened(cause));
        this.state = state;
        this.position = at;
        this.reason = shortened(cause);
    }

    public SqlState state() {
        return state;
    }

    /** Whether a query failed because it held more groups or memory than it may. */
    public boolean isOverLimit() {
        return state == SqlState.OUT_OF_MEMORY || state == SqlState.PROGRAM_LIMIT_EXCEEDED;
    }

    public Optional<Position> position() {
        return Optional.ofNullable(position);
    }

    /** The message without its position. */
    public String reason() {
        return reason;
    }

    /** What to do instead, where the message may not say so. */
    public Optional<String> hint() {
        return Optional.ofNullable(hint);
    }

    /** Sets the hint, and returns this error. */
    public SqlException hinting(@Nullable String advice) {
        hint = advice;
        return this;
    }

    /** This error at {@code place}, unless it has a position already: the innermost one is the most exact. */
    public SqlException at(Position place) {
        return position != null
                ? this
                : new SqlException(state, place, reason).hinting(hint).causedBy(this);
    }

    /** This error behind a prefix such as {@code view 'v'}. Its position, being in another text, joins the reason. */
    public SqlException within(String context) {
        return new SqlException(state, context + ": " + getMessage())
                .hinting(hint)
                .causedBy(this);
    }

    /** Keeps the underlying failure for logs, and returns this error. */
    public SqlException causedBy(Throwable failure) {
        initCause(failure);
        return this;
    }

    /** A message may quote a value or a name of any length, and says what is wrong before or after it. */
    private static String shortened(String cause) {
        if (cause.length() <= LONGEST_REASON) {
            return cause;
        }
        int kept = LONGEST_REASON / 8;
        return cause.substring(0, cause.offsetByCodePoints(0, kept)) + " ... "
                + cause.substring(cause.offsetByCodePoints(cause.length(), -kept));
    }
}
