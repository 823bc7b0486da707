package io.kdb.sql.view.definition;

import io.kdb.sql.bind.BindContext;
import io.kdb.sql.bind.Binder;
import io.kdb.sql.bind.BoundView;
import io.kdb.sql.bind.Catalog;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.syntax.Query;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds the queries of materialized views. They can name stored tables and plain views, and nothing that depends on a session. */
public final class ViewBinding {
    private ViewBinding() {}

    static Binder binder(Snapshot snapshot) {
        return binder(snapshot, ViewQuery.UTC);
    }

    /** With a clock, a query may name a cached view too, which then stands for its query. */
    static Binder binder(Snapshot snapshot, FunctionContext functions) {
        return new Binder(new BindContext(tables(snapshot, functions), functions, List.of()));
    }

    public static Catalog tables(Snapshot snapshot, FunctionContext functions) {
        return new Tables(snapshot, functions);
    }

    /** Whether the query of a view of any kind binds. Unlike a view that follows commits, it may read the clock. */
    public static boolean works(String view, Snapshot snapshot) {
        Query query = SavedView.find(snapshot, view) instanceof SavedView saved
                ? saved.query()
                : ViewSchemas.definition(Objects.requireNonNull(snapshot.table(view)))
                        .query();
        try {
            new AnyNames(snapshot).binder().bindView(view, query);
            return true;
        } catch (SqlException _) {
            return false;
        }
    }

    /** Casts the columns whose types occur only in expressions. */
    static Plan storable(Plan plan) {
        return storable(plan, TableSchema.NO_COLUMN);
    }

    /** The same for rows that are clustered by a column. A table can be clustered by a text only if that is a SYMBOL. */
    static Plan storable(Plan plan, int keyColumn) {
        List<Assignment> columns = new ArrayList<>();
        for (Variable output : plan.outputs()) {
            DataType type = storedType(output.type(), columns.size() == keyColumn);
            columns.add(
                    type.equals(output.type())
                            ? new Assignment(output, output)
                            : new Assignment(
                                    new Variable(output.name(), type), Casts.explicit(output, type, ViewQuery.UTC)));
        }
        return Assignment.targets(columns).equals(plan.outputs()) ? plan : new Plan.Project(plan, columns);
    }

    /** Whether values are stored as their text, which may differ for equal ones: a day is 24 hours. */
    static boolean isSpelledOut(DataType type) {
        return !type.isText() && storedType(type, false).isText();
    }

    private static DataType storedType(DataType type, boolean isKey) {
        return switch (type.kind()) {
            case DATE -> DataType.TIMESTAMP;
            case INTERVAL, ARRAY, RECORD, NULL -> DataType.STRING;
            default -> isKey && type.isText() ? DataType.SYMBOL : type;
        };
    }

    /** Takes a cached view for a plain one. */
    private record AnyNames(Snapshot snapshot) implements Catalog {
        Binder binder() {
            return new Binder(new BindContext(this, new FunctionContext(ZoneOffset.UTC, 0), List.of()));
        }

        @Override
        public @Nullable Table table(String name) {
            return snapshot.table(name);
        }

        @Override
        public @Nullable BoundView view(String name) {
            return SavedView.find(snapshot, name) instanceof SavedView view
                    ? binder().bindView(name, view.query())
                    : null;
        }

        @Override
        public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
            return null;
        }
    }

    private record Tables(Snapshot snapshot, FunctionContext functions) implements Catalog {
        @Override
        public @Nullable Table table(String name) {
            return snapshot.table(name);
        }

        @Override
        public @Nullable BoundView view(String name) {
            SavedView view = SavedView.find(snapshot, name);
            if (view == null) {
                return null;
            }
            if (view.isCached() && functions.nowNanos() == FunctionContext.NO_CLOCK) {
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "a materialized view cannot follow cached view '" + view.name()
                                + "', whose rows change without a commit; make that a plain or a materialized view");
            }
            try {
                return binder(snapshot, functions).bindView(view.name(), view.query());
            } catch (SqlException e) {
                throw e.within("view '" + view.name() + "'");
            }
        }

        @Override
        public @Nullable Plan systemRelation(@Nullable String schema, String name) {
            if (schema == null
                    ? name.startsWith("pg_")
                    : List.of("pg_catalog", "information_schema").contains(schema)) {
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "a materialized view cannot read the catalog (" + name + "); use a plain view");
            }
            return null;
        }

        @Override
        public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
            return null;
        }
    }
}
