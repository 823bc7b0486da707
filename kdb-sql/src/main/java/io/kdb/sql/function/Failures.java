package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.DataType;

/** The errors that many functions share. */
final class Failures {
    private Failures() {}

    static SqlException outOfRange(DataType type) {
        return new SqlException(
                SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "overflow: the result is out of range for " + type);
    }

    static SqlException outOfRange(Object value, DataType type) {
        return new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, value + " is out of range for " + type);
    }

    static SqlException invalidArgument(String reason) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, reason);
    }
}
