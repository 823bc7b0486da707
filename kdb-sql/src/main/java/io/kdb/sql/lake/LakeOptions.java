package io.kdb.sql.lake;

import io.kdb.sql.columnar.Times;
import io.kdb.sql.constraint.TtlHold;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What goes into a lake, and how.
 *
 * @param server tells this server's files from those of the others
 * @param tables the names of tables and materialized views, which need not exist yet; none stands for all
 * @param interval the pause between two looks at a table
 */
public record LakeOptions(Path directory, String server, List<String> tables, Duration interval, Times times) {
    /** Every reader takes such a name for a text, and no file system takes two of them for one. */
    private static final Pattern SERVER = Pattern.compile("[a-z][a-z0-9._-]{0,62}");

    public LakeOptions {
        if (!SERVER.matcher(server).matches()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "--lake-name '" + server + "' must be a lower-case letter, then up to 62 of those, digits, '.', '_'"
                            + " or '-'");
        }
        if (tables.contains(TtlHold.EVERY_NAME)) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "--lake-tables has an empty name");
        }
        tables = List.copyOf(tables);
    }

    /** The names whose TTL waits for this lake. */
    public List<String> heldNames() {
        return tables.isEmpty() ? List.of(TtlHold.EVERY_NAME) : tables;
    }

    List<Table> chosen(Snapshot snapshot) {
        return tables.isEmpty()
                ? snapshot.tables()
                : tables.stream()
                        .flatMap(name -> Stream.ofNullable(snapshot.table(name)))
                        .distinct()
                        .toList();
    }
}
