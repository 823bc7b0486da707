package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.SampleBy;
import io.kdb.sql.syntax.Select;
import org.jspecify.annotations.Nullable;

/** Finds what a SELECT groups by: GROUP BY's keys, and for SAMPLE BY a bucket and the items that are no aggregates. */
final class GroupKeys {
    private final Projection keys = new Projection();

    /** The column that SAMPLE BY cuts into buckets. */
    private @Nullable Variable sampled;

    private GroupKeys() {}

    static Grouping bind(Select select, SelectList list, Relation rows, BindContext context) {
        return new GroupKeys().grouping(select, list, rows, context);
    }

    private Grouping grouping(Select select, SelectList list, Relation input, BindContext context) {
        Relation rows = input;
        SampleBy clause = select.sampleBy();
        Filling filling = null;
        if (clause != null) {
            SampledRows bucketed = SampledRows.of(rows, clause, context);
            sampled = bucketed.time();
            keys.add(bucketed.bucket(), sampled.name());
            rows = bucketed.rows();
            filling = Filling.of(clause, bucketed, list, context);
        }
        ExpressionBinder binder = ExpressionBinder.ofRows(context, rows.scope(), "GROUP BY");
        ExpressionBinder withAliases = binder.withAliases(list);
        for (Expression key : select.groupBy()) {
            SelectList.Item item = list.atPosition(key, "GROUP BY");
            add(
                    item == null ? withAliases.bind(key) : binder.bind(item),
                    item == null ? Printer.print(key) : item.name());
        }
        if (select.groupByAll() || sampled != null) {
            for (SelectList.Item item : list.items()) {
                Expr value =
                        SelectList.hasAggregate(item) || Windows.hasWindowCall(item) ? Literal.NULL : binder.bind(item);
                if (!Exprs.variables(value).isEmpty()) {
                    add(value, item.name());
                }
            }
        }
        return new Grouping(context, rows, keys.assignments(), sampled, filling);
    }

    /** The sampled time stands for its bucket, which is a key already, so only the parts beside it are added. */
    private void add(Expr key, String name) {
        if (sampled == null || !Exprs.variables(key).contains(sampled)) {
            keys.variableFor(key, name);
            return;
        }
        for (Expr part : Exprs.children(key)) {
            if (!Exprs.variables(part).isEmpty()) {
                add(part, name);
            }
        }
    }
}
