package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.TypeName;
import io.kdb.store.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the names in FROM can mean. */
public interface Catalog {
    /** A table or a materialized view, ignoring case. */
    @Nullable
    Table table(String name);

    /** A plain or a cached view, ignoring case. */
    default @Nullable BoundView view(String name) {
        return null;
    }

    /** The rows of a function such as {@code materialized_views()}. Its columns have the names of its outputs. */
    @Nullable
    Plan tableFunction(String name, List<Literal> arguments);

    /**
     * The rows of a table of {@code pg_catalog} or {@code information_schema}. Its columns have the names of its outputs.
     *
     * @param schema in lower case; {@code null} for a bare name that is none of the user's
     */
    default @Nullable Plan systemRelation(@Nullable String schema, String name) {
        return null;
    }

    /** A call of a function that is not built in, because it reads the catalog or the session. */
    default @Nullable Expr function(String name, List<Expr> arguments) {
        return null;
    }

    /** A cast that reads the catalog, such as one to {@code regclass}. It is asked first about every cast. */
    default @Nullable Expr cast(Expr value, TypeName type) {
        return null;
    }
}
