package io.kdb.sql.bind;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Plan;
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
}
