package io.kdb.sql.file;

import io.kdb.sql.file.cell.DecimalMark;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a file says of its columns. */
interface Heading {
    /** One for each column. */
    List<String> names();

    default int width() {
        return names().size();
    }

    /** The types that the file itself declares, by column. */
    Map<Integer, DataType> types();

    /** The columns that may be a new table's time column if they hold times, the likeliest first. */
    default List<Integer> timeCandidates() {
        return IntStream.range(0, width()).boxed().toList();
    }

    /** The name of the column that a new table is to be clustered by, if the file says. */
    default @Nullable String key() {
        return null;
    }

    /** The decimal mark that such a file has, if its numbers do not show it. */
    DecimalMark usualMark();

    /** The line that names the columns, or nothing. */
    String header();
}
