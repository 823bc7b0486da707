package io.kdb.cli.connection;

import io.kdb.api.ExportTimes;
import io.kdb.api.KdbException;
import java.util.function.Consumer;

/**
 * What to export, and how.
 *
 * @param source the name of a table or a view, or else one statement
 * @param times for Parquet
 */
public record ExportJob(String source, boolean isTable, Format format, ExportTimes times, Consumer<String> notices) {
    /** Each is also the ending of a file's name. */
    public enum Format {
        PARQUET,
        CSV
    }

    static KdbException noRows() {
        return new KdbException("the statement gives no rows to export", "42809", 0, 0, "");
    }
}
