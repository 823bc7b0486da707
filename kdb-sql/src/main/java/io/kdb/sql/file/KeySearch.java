package io.kdb.sql.file;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.Contents.Parsed;
import io.kdb.sql.write.BrokenKeyException;
import io.kdb.store.column.Batch;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.List;

/** Finds the first two lines of a file that have the values which broke a key. */
final class KeySearch {
    private final BrokenKeyException key;
    private final List<Long> lines = new ArrayList<>();

    KeySearch(BrokenKeyException key) {
        this.key = key;
    }

    /** Whether rows can break a key of the table. */
    static boolean mayBeNeeded(TableSchema schema) {
        TableConstraints constraints = TableConstraints.of(schema);
        return !constraints.primaryKey().isEmpty() || !constraints.foreignKeys().isEmpty();
    }

    void add(Parsed parsed) {
        Batch keys = parsed.rows().project(key.columns());
        for (int row = 0; row < keys.size() && lines.size() < 2; row++) {
            if (keys.values(row).equals(key.values())) {
                lines.add(parsed.lines()[row]);
            }
        }
    }

    /** The violation behind its lines. It has none if the key is generated or takes a default. */
    SqlException place(SqlException violation, Contents contents) {
        if (lines.isEmpty()) {
            return violation;
        }
        boolean isRepeat = lines.size() > 1 && violation.state() == SqlState.UNIQUE_VIOLATION;
        return violation.within(contents.place(isRepeat ? lines : lines.subList(0, 1)));
    }
}
