package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;

/** The error for syntax that parses but that the engine cannot run. */
final class Unsupported {
    private Unsupported() {}

    static SqlException feature(Position at, String what) {
        return new SqlException(SqlState.FEATURE_NOT_SUPPORTED, at, what + " is not supported yet");
    }
}
