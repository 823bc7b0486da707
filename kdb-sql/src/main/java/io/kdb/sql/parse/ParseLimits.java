package io.kdb.sql.parse;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;

/**
 * The most that one statement may ask of the parser.
 *
 * @param statementBytes its size in UTF-8
 * @param nesting the height of its syntax tree, which bounds the recursion of every later stage
 */
public record ParseLimits(int statementBytes, int nesting) {
    public static final ParseLimits DEFAULT = new ParseLimits(16 << 20, 500);

    /** For stored definitions, which must stay readable whatever the limits were when they were written. */
    static final ParseLimits NONE = new ParseLimits(Integer.MAX_VALUE, Integer.MAX_VALUE);

    private static final long MOST_BYTES_OF_CHAR = 3;

    /** The bytes that a char takes in UTF-8; each half of a surrogate pair counts two. */
    static int bytesOf(char c) {
        if (c < 0x80) {
            return 1;
        }
        return c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
    }

    void checkSize(String text) {
        if (text.length() * MOST_BYTES_OF_CHAR > statementBytes) {
            checkSize(text.chars().mapToLong(c -> bytesOf((char) c)).sum());
        }
    }

    void checkSize(long bytes) {
        if (bytes > statementBytes) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "the statement is larger than the limit of " + statementBytes
                            + " bytes (max_statement_size); split it, load the rows with kdb import, or raise"
                            + " --max-statement-size");
        }
    }
}
