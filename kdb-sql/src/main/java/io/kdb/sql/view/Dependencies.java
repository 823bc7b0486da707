package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.stream.Collectors;

/** What materialized views need of their tables, and so which changes to a table are refused. */
public final class Dependencies {
    private Dependencies() {}

    /**
     * Refuses to take a table from its views.
     *
     * @param action completes "table 't' cannot ...", as {@code be dropped} does
     */
    public static void requireNone(Table table, Snapshot snapshot, String action) {
        refuse(
                ViewSchemas.viewsOf(snapshot, table),
                "table '" + table.schema().name() + "' cannot " + action + " while a materialized view reads it");
    }

    /**
     * Refuses new columns for a table under which the query of a view would fail or mean something else. That can also
     * happen when a column takes a name that the query uses as an alias.
     *
     * @param refusal the start of the message
     */
    public static void requireSameMeaning(Table table, TableSchema changed, Snapshot snapshot, String refusal) {
        try (Snapshot after = new Snapshot(snapshot.catalog().with(table.altered(changed)), () -> {})) {
            refuse(
                    ViewSchemas.viewsOf(snapshot, table).stream()
                            .filter(view -> !meansTheSame(view, snapshot, after))
                            .toList(),
                    refusal);
        }
    }

    private static boolean meansTheSame(Table view, Snapshot before, Snapshot after) {
        ViewQuery old = ViewQuery.of(view, before);
        try {
            ViewQuery changed = ViewQuery.of(view, after);
            return changed.columnsRead().equals(old.columnsRead())
                    && changed.names().equals(old.names())
                    && (old instanceof BucketQuery || changed.layout().equals(old.layout()));
        } catch (SqlException _) {
            return false;
        }
    }

    private static void refuse(List<Table> views, String refusal) {
        if (!views.isEmpty()) {
            String names = views.stream().map(view -> view.schema().name()).collect(Collectors.joining("', '"));
            throw new SqlException(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, refusal + "; first drop '" + names + "'");
        }
    }
}
