package io.kdb.sql.lake;

import io.kdb.sql.constraint.Generations;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Partitions;
import io.kdb.store.table.Table;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * Where one server's files of a table are. Readers skip every name that starts with an underscore.
 *
 * <pre>
 * TABLE/kdb_server=NAME/_table.note
 *                       kdb_day=2026-08-01/data.parquet      the first generation
 *                                          _data.note
 *                                          data_7.parquet    rows that came after the day had expired
 *                                          _data_7.note
 * _former/TABLE/1/kdb_server=NAME/...                        an earlier table of that name
 * </pre>
 *
 * @param isWhole whether all rows go into one file. A view without a time numbers its rows anew as it likes, so any cut
 *     would move them between files.
 */
record Layout(Path lake, String table, String server, Partitioning partitioning, boolean isWhole) {
    static final String NOTE_ENDING = ".note";

    private static final String SERVER_KEY = "kdb_server";

    static Layout of(Table table, LakeOptions options) {
        TableSchema schema = table.schema();
        return new Layout(
                options.directory(),
                schema.name(),
                options.server(),
                schema.partitioning(),
                MaterializedViews.isView(table) && !schema.isTimeSeries());
    }

    /** The starts of the lake's partitions that have rows in a version of the table, up to a time. */
    List<Long> starts(Table version, long last) {
        if (isWhole) {
            return version.rowCount() == 0 ? List.of() : List.of(0L);
        }
        return version.partitions(Long.MIN_VALUE, last).stream()
                .map(PartitionInfo::start)
                .toList();
    }

    /** A version of the table with only the rows of one of the lake's partitions. */
    Table only(Table version, long start) {
        return isWhole
                ? version
                : version.withContents(Partitions.NONE.with(version.contents().at(start)));
    }

    /** Readers would take a folder's value for the column's, or refuse both. */
    void requireNoClash(TableSchema schema) {
        for (String key : List.of(SERVER_KEY, partitionKey())) {
            if (schema.indexOf(key) != TableSchema.NO_COLUMN) {
                throw new SqlException(
                        SqlState.DUPLICATE_COLUMN,
                        "column '" + key + "' has the name that the lake's folders give to readers; rename it");
            }
        }
    }

    Path folder() {
        return inside(lake.resolve(escaped(table)));
    }

    /** Where the folder goes if it holds an earlier table of the same name. */
    Path formerFolder(int number) {
        return inside(lake.resolve("_former").resolve(escaped(table)).resolve(Integer.toString(number)));
    }

    Path tableNote() {
        return folder().resolve("_table" + NOTE_ENDING);
    }

    Path folder(long start) {
        String value = partitioning == Partitioning.NONE
                ? Long.toString(start / partitioning.next(0))
                : partitioning.nameOf(start);
        return folder().resolve(partitionKey() + "=" + value);
    }

    boolean isPartition(Path entry) {
        return String.valueOf(entry.getFileName()).startsWith(partitionKey() + "=");
    }

    Path data(FileId file) {
        return folder(file.start()).resolve(stem(file) + ".parquet");
    }

    Path note(FileId file) {
        return folder(file.start()).resolve("_" + stem(file) + NOTE_ENDING);
    }

    /** Where a file is written before it takes its place. */
    static Path draftIn(Path partition) {
        return partition.resolve("_data.new");
    }

    private Path inside(Path tableFolder) {
        return tableFolder.resolve(SERVER_KEY + "=" + server);
    }

    private String partitionKey() {
        return "kdb_"
                + (partitioning == Partitioning.NONE
                        ? "part"
                        : partitioning.name().toLowerCase(Locale.ROOT));
    }

    /** The first sorts first, and readers take their columns from it. */
    private static String stem(FileId file) {
        return file.generation() == Generations.FIRST ? "data" : "data_" + file.generation();
    }

    /** What is left means nothing to a file system, a glob or a reader of Hive's layout, in any locale. */
    private static String escaped(String name) {
        StringBuilder text = new StringBuilder();
        for (byte unit : name.getBytes(StandardCharsets.UTF_8)) {
            boolean isPlain =
                    (unit > 0 && Character.isLetterOrDigit(unit)) || unit == '-' || (unit == '_' && !text.isEmpty());
            text.append(isPlain ? Character.toString(unit) : "%%%02X".formatted(unit));
        }
        return text.toString();
    }
}
