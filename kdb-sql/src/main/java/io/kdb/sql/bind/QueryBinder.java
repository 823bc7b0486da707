package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.QueryBody;
import io.kdb.sql.syntax.Select;
import io.kdb.store.column.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole query: its body, ORDER BY and LIMIT. */
final class QueryBinder {
    private final BindContext context;

    QueryBinder(BindContext context) {
        this.context = context;
    }

    /** The result has one source, whose fields are distinct variables. */
    Relation bind(Query query) {
        if (!query.with().isEmpty()) {
            return new QueryBinder(NamedQuery.declare(query.with(), context))
                    .bind(new Query(
                            query.at(), List.of(), query.body(), query.orderBy(), query.limit(), query.offset()));
        }
        PlanSize.countQuery();
        Relation rows = switch (query.body()) {
            case Select select
            when select.from() instanceof FromItem.WindowJoined join ->
                new SelectBinder(context, select, query.orderBy())
                        .bind(new WindowJoins(join, select, new FromBinder(context, this), context));
            case Select select -> new SelectBinder(context, select, query.orderBy()).bind(from(select));
            case Query inner -> ordered(bind(inner), query);
            case QueryBody.Values values -> ordered(ValuesBinder.bind(values, context), query);
            case QueryBody.Compound compound -> ordered(new SetBinder(compound, context).bind(), query);
        };
        return limited(rows, query);
    }

    private Relation from(Select select) {
        return select.from() == null ? ValuesBinder.oneEmptyRow() : new FromBinder(context, this).bind(select.from());
    }

    /** An ORDER BY after anything but a SELECT sees only the result's columns, as it would in {@code SELECT *}. */
    private Relation ordered(Relation rows, Query query) {
        if (query.orderBy().isEmpty()) {
            return rows;
        }
        List<Select.Item> all = List.of(new Select.Star(query.at(), null));
        Select select = new Select(
                query.at(), false, List.of(), all, null, null, null, null, List.of(), false, null, List.of(), null);
        return new SelectBinder(context, select, query.orderBy()).bind(rows);
    }

    private Relation limited(Relation rows, Query query) {
        long count = rowCount(query.limit(), "LIMIT", Long.MAX_VALUE);
        long offset = rowCount(query.offset(), "OFFSET", 0);
        return count == Long.MAX_VALUE && offset == 0
                ? rows
                : rows.withPlan(new Plan.Limit(rows.sorted().plan(), offset, count));
    }

    private long rowCount(@Nullable Expression written, String clause, long absent) {
        if (written == null
                || !(ExpressionBinder.ofConstants(context, clause)
                                .constant(written, DataType.LONG)
                                .value()
                        instanceof Long count)) {
            return absent;
        }
        if (count < 0) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    written.at(),
                    clause + " cannot be negative; for the last rows use ORDER BY ... DESC");
        }
        return count;
    }
}
