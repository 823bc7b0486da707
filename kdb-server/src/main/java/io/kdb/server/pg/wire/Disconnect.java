package io.kdb.server.pg.wire;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import org.jspecify.annotations.Nullable;

/** Ends a connection, where a {@link SqlException} ends only a statement. */
public final class Disconnect extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final @Nullable SqlException farewell;

    /** The client is told why. */
    public Disconnect(SqlState state, String cause) {
        this(new SqlException(state, cause));
    }

    public Disconnect(SqlException farewell) {
        super(farewell.getMessage(), farewell);
        this.farewell = farewell;
    }

    private Disconnect(@Nullable Throwable cause) {
        super("the client has gone", cause);
        farewell = null;
    }

    /** There is nobody left to tell. */
    public static Disconnect silent(@Nullable Throwable cause) {
        return new Disconnect(cause);
    }

    public @Nullable SqlException farewell() {
        return farewell;
    }
}
