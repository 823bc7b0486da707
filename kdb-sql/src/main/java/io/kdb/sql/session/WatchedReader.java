package io.kdb.sql.session;

import io.kdb.sql.bind.Catalog;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.saved.Reader;
import io.kdb.sql.syntax.TypeName;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Notes the {@link Lookups} of one binding, and whether it used anything else that may differ at the next run. */
final class WatchedReader implements Reader {
    private final Reader reader;
    private final FunctionContext functions;
    private final List<Lookups.Name> names = new ArrayList<>();
    private final List<Table> found = new ArrayList<>();
    private final AtomicBoolean fleeting;
    private @Nullable Map<String, String> views;

    WatchedReader(Reader reader) {
        this.reader = reader;
        // A plan may hold on to its functions' context, which therefore must not lead back to the statement.
        AtomicBoolean flag = new AtomicBoolean();
        functions = reader.functions().watchedBy(() -> flag.set(true));
        fleeting = flag;
    }

    /** Absent if the binding holds for this run alone. */
    @Nullable
    Lookups lookups() {
        return fleeting.get() ? null : new Lookups(List.copyOf(names), views);
    }

    List<Table> tablesFound() {
        return found;
    }

    @Override
    public Catalog tables() {
        return new WatchedCatalog(reader.tables());
    }

    @Override
    public Catalog committedTables() {
        fleeting.set(true);
        return reader.committedTables();
    }

    @Override
    public Snapshot committed() {
        Snapshot committed = reader.committed();
        views = committed.properties();
        return committed;
    }

    @Override
    public FunctionContext functions() {
        return functions;
    }

    @Override
    public BatchCursor open(Plan plan) {
        fleeting.set(true);
        return reader.open(plan);
    }

    /** Whatever a catalog has beside tables is made from the state of the session or of the database. */
    private final class WatchedCatalog implements Catalog {
        private final Catalog catalog;

        WatchedCatalog(Catalog catalog) {
            this.catalog = catalog;
        }

        @Override
        public @Nullable Table table(String name) {
            Table table = catalog.table(name);
            names.add(new Lookups.Name(name, table == null ? null : table.definition()));
            if (table != null) {
                found.add(table);
            }
            return table;
        }

        @Override
        public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
            return noted(catalog.tableFunction(name, arguments));
        }

        @Override
        public @Nullable Plan systemRelation(@Nullable String schema, String name) {
            return noted(catalog.systemRelation(schema, name));
        }

        @Override
        public @Nullable Expr function(String name, List<Expr> arguments) {
            return noted(catalog.function(name, arguments));
        }

        @Override
        public @Nullable Expr cast(Expr value, TypeName type) {
            return noted(catalog.cast(value, type));
        }

        private <T> @Nullable T noted(@Nullable T answer) {
            if (answer != null) {
                fleeting.set(true);
            }
            return answer;
        }
    }
}
