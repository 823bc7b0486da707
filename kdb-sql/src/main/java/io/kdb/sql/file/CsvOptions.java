package io.kdb.sql.file;

import io.kdb.store.column.DataType;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about an import. Whatever is null or empty is guessed.
 *
 * @param columns names for the file's columns
 * @param constants further columns, each with the text of its one value
 * @param types the types of some columns of a new table
 * @param zone the zone of times without an offset
 */
public record CsvOptions(
        String table,
        List<String> columns,
        Map<String, String> constants,
        Map<String, DataType> types,
        @Nullable Character delimiter,
        @Nullable Boolean header,
        @Nullable String timeColumn,
        ZoneId zone) {}
