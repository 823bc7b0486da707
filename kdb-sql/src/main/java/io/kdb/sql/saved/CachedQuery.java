package io.kdb.sql.saved;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.DataType;
import java.util.List;

/** A cached view as one statement has bound it: what it would compute, and from what. */
public record CachedQuery(SavedView view, List<String> names, Plan plan, Sources sources, Reader reader) {
    /** Rows that were kept under another signature do not fit the view as it is now. */
    record Signature(SavedView view, List<String> names, List<DataType> types) {}

    Signature signature() {
        return new Signature(view, names, Exprs.types(plan.outputs()));
    }
}
