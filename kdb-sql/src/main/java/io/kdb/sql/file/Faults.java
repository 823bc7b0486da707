package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;

/** The wording of errors in files. {@link FileLoad} puts the file's name in front. */
final class Faults {
    private static final int LONGEST_SHOWN = 60;

    private Faults() {}

    static SqlException inCell(String place, String value, String complaint) {
        return new SqlException(SqlState.BAD_COPY_FILE_FORMAT, place + ": " + quote(value) + " " + complaint);
    }

    /** The reason of {@code complaint} completes a sentence that starts with the line's text. */
    static SqlException inLine(long line, String text, SqlException complaint) {
        return new SqlException(
                        SqlState.BAD_COPY_FILE_FORMAT, "line " + line + ": " + quote(text) + " " + complaint.reason())
                .causedBy(complaint);
    }

    static SqlException inOptions(String message) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, message);
    }

    /** A value made fit for one line of a terminal. */
    static String quote(String value) {
        String shown = value.length() > LONGEST_SHOWN ? value.substring(0, LONGEST_SHOWN) + "..." : value;
        return "'" + shown.replace("\n", "\\n").replace("\r", "\\r").replaceAll("\\p{Cc}", "?") + "'";
    }
}
