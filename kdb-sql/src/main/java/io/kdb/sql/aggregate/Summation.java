package io.kdb.sql.aggregate;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;

/** What sums of doubles have in common, over a group or over a moving frame. */
public final class Summation {
    private Summation() {}

    /** The error for an infinite sum of finite values. */
    public static SqlException overflow() {
        return new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "the sum is out of range for DOUBLE");
    }
}
