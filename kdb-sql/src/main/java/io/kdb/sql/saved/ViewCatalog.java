package io.kdb.sql.saved;

import io.kdb.sql.bind.BindContext;
import io.kdb.sql.bind.Binder;
import io.kdb.sql.bind.BoundView;
import io.kdb.sql.bind.Catalog;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.TypeName;
import io.kdb.store.table.Table;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds the saved views to the names that a query can read. Each view's own query gets a catalog one level down. */
final class ViewCatalog implements Catalog {
    private final Reader reader;
    private final RowCache cache;
    private final int maxLevels;
    private final Catalog tables;
    private final FunctionContext functions;
    /** The views whose queries lead here, outermost first. */
    private final List<String> path;

    private final Sources sources;

    /** A cached view's query, and how to get its rows. */
    record Cached(BoundView bound, CachedQuery query) {}

    ViewCatalog(Reader reader, RowCache cache, int maxLevels) {
        this(reader, cache, maxLevels, reader.tables(), reader.functions(), List.of(), new Sources(false));
    }

    private ViewCatalog(
            Reader reader,
            RowCache cache,
            int maxLevels,
            Catalog tables,
            FunctionContext functions,
            List<String> path,
            Sources sources) {
        this.reader = reader;
        this.cache = cache;
        this.maxLevels = maxLevels;
        this.tables = tables;
        this.functions = functions;
        this.path = path;
        this.sources = sources;
    }

    @Override
    public @Nullable Table table(String name) {
        Table table = tables.table(name);
        if (table != null) {
            sources.add(table);
        }
        return table;
    }

    @Override
    public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
        Plan rows = tables.tableFunction(name, arguments);
        return name.equals("queries") ? uncached(rows, name + "()") : rows;
    }

    @Override
    public @Nullable Plan systemRelation(@Nullable String schema, String name) {
        return uncached(tables.systemRelation(schema, name), name);
    }

    @Override
    public @Nullable Expr function(String name, List<Expr> arguments) {
        return uncached(tables.function(name, arguments), name + "()");
    }

    @Override
    public @Nullable Expr cast(Expr value, TypeName type) {
        return uncached(tables.cast(value, type), Printer.print(type));
    }

    /** Kept rows serve every session, and nothing would say when those made from the catalog are out of date. */
    private <T> @Nullable T uncached(@Nullable T found, String name) {
        if (found != null && sources.areKept()) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "a cached view cannot use " + name + ", which reads the catalog or the session; use a plain view");
        }
        return found;
    }

    @Override
    public @Nullable BoundView view(String name) {
        SavedView view = SavedView.find(reader.committed(), name);
        if (view == null) {
            return null;
        }
        checkDepth(view.name());
        sources.add(view);
        try {
            if (!view.isCached()) {
                return bind(view, view.query());
            }
            Cached cached = bindCached(view, view.query());
            sources.add(cached.query());
            return cached.bound().keptAs(() -> cache.rows(cached.query()).cursor());
        } catch (SqlException e) {
            throw blame(view, e);
        }
    }

    /** The error of a read, for one of a view's query, which did work when it was saved. */
    static SqlException blame(SavedView view, SqlException e) {
        if (e.state() == SqlState.STATEMENT_TOO_COMPLEX) {
            // A limit on the whole stack is no fault of each view on the way down.
            return e;
        }
        boolean lostColumn =
                e.state() == SqlState.UNDEFINED_COLUMN && e.position().isPresent();
        SqlException cause =
                lostColumn ? new SqlException(e.state(), e.getMessage() + ": the column does not exist") : e;
        return cause.within("view '" + view.name() + "'");
    }

    BoundView bind(SavedView view, Query query) {
        return new ViewCatalog(reader, cache, maxLevels, tables, functions, below(view), sources).bindHere(view, query);
    }

    /** Kept rows serve every session, so they come from committed rows and from the UTC clock. */
    Cached bindCached(SavedView view, Query query) {
        FunctionContext utc = functions.inZone(ZoneOffset.UTC);
        Sources own = new Sources(true);
        BoundView bound = new ViewCatalog(reader, cache, maxLevels, reader.committedTables(), utc, below(view), own)
                .bindHere(view, query);
        return new Cached(bound, new CachedQuery(view, bound.columnNames(), bound.plan(), own, reader));
    }

    private BoundView bindHere(SavedView view, Query query) {
        return new Binder(new BindContext(this, functions, List.of())).bindView(view.name(), query);
    }

    private List<String> below(SavedView view) {
        return Stream.concat(path.stream(), Stream.of(view.name())).toList();
    }

    private void checkDepth(String name) {
        if (path.stream().anyMatch(name::equalsIgnoreCase)) {
            throw new SqlException(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    "view '" + name + "' would read itself (" + String.join(" -> ", path) + " -> " + name + ")");
        }
        if (path.size() == maxLevels) {
            throw new SqlException(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    "views can be nested at most " + maxLevels + " levels deep, and '" + path.getFirst()
                            + "' goes deeper at '" + name + "' (--max-view-nesting)");
        }
    }
}
