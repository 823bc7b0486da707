package io.kdb.sql.session;

import io.kdb.sql.bind.Catalog;
import io.kdb.sql.saved.Reader;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the binder asked of the database for a query, and the answers. While they are the same, so is the plan.
 *
 * @param views the definitions of all saved views, if it asked for one
 */
record Lookups(List<Name> names, @Nullable Map<String, String> views) {
    /** A name, and the table that had it, if one did. */
    record Name(String text, @Nullable TableDefinition table) {}

    /**
     * Asks the same again, in the same order, so that the statement learns of views that are behind just as if it were
     * bound. Returns the tables as the reader sees them, or {@code null} at the first answer that differs.
     */
    @Nullable
    List<Table> repeat(Reader reader) {
        if (views != null && !views.equals(reader.committed().properties())) {
            return null;
        }
        Catalog catalog = reader.tables();
        List<Table> tables = new ArrayList<>(names.size());
        for (Name name : names) {
            Table table = catalog.table(name.text);
            if ((table == null ? null : table.definition()) != name.table) {
                return null;
            }
            if (table != null) {
                tables.add(table);
            }
        }
        return tables;
    }
}
