package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.OrderItem;
import io.kdb.sql.syntax.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One SELECT, clause by clause in the order in which they apply. Its ORDER BY is here too, as it can see FROM. */
final class SelectBinder {
    private final BindContext context;
    private final Select select;
    private final List<OrderItem> orderBy;
    private final Projection projection = new Projection();

    /** The output of the projection for each item of the select list. */
    private final Map<SelectList.Item, Variable> outputs = new HashMap<>();

    SelectBinder(BindContext context, Select select, List<OrderItem> orderBy) {
        this.context = context;
        this.select = select;
        this.orderBy = orderBy;
    }

    Relation bind(Relation from) {
        return bind(from, null);
    }

    Relation bind(WindowJoins joins) {
        return bind(joins.left(), joins);
    }

    private Relation bind(Relation from, @Nullable WindowJoins joins) {
        Relation rows = chosenRows(from);
        SelectList list = new SelectList(select.items(), joins == null ? from.scope() : joins.scope());
        Grouping grouping = joins == null && isGrouped(list) ? GroupKeys.bind(select, list, rows, context) : null;
        Level level = joins != null ? joins : grouping != null ? grouping : new Level.EachRow("SELECT");
        Scope scope = joins == null ? rows.scope() : joins.scope();
        ExpressionBinder beforeWindows = new ExpressionBinder(context, scope, level).withAliases(list);
        Windows windows = new Windows(
                context, select, level, beforeWindows, grouping == null ? rows.order() : grouping.groupOrder());
        ExpressionBinder beforeSets = new ExpressionBinder(context, scope, windows).withAliases(list);
        SetCalls sets = new SetCalls(context, windows, new ExpressionBinder(context, scope, windows));
        ExpressionBinder binder = new ExpressionBinder(context, scope, sets);

        List<Field> fields = new ArrayList<>();
        for (SelectList.Item item : list.items()) {
            fields.add(new Field(item.name(), projection.add(binder.bind(item), item.name())));
            outputs.put(item, fields.getLast().variable());
        }
        ExpressionBinder afterItems = binder.withAliases(list);
        Expr having = select.having() == null ? Literal.TRUE : beforeWindows.condition(select.having(), "HAVING");
        Expr qualify = select.qualify() == null ? Literal.TRUE : beforeSets.condition(select.qualify(), "QUALIFY");
        List<SortKey> sortKeys = orderBy.stream()
                .map(item -> new SortKey(
                        key(item.key(), "ORDER BY", list, afterItems), item.descending(), item.nullsFirst()))
                .toList();
        List<Variable> distinctOn = select.distinctOn().stream()
                .map(key -> key(key, "DISTINCT ON", list, afterItems))
                .distinct()
                .toList();

        // Only now have all clauses added their aggregates.
        Relation input = joins != null
                ? joins.joinedTo(rows)
                : grouping == null ? rows : grouping.groups().filter(having);
        Relation result = project(sets.over(windows.over(input).filter(qualify)), fields);
        if (isDistinctOnAll()) {
            result = distinct(result);
        }
        result = result.withOrder(result.order().after(sortKeys));
        return distinctOn.isEmpty()
                ? result
                : result.withOrder(result.order().reversed())
                        .lastOfEach(distinctOn)
                        .withOrder(result.order());
    }

    private Relation chosenRows(Relation from) {
        Relation rows = select.where() == null
                ? from
                : from.filter(
                        ExpressionBinder.ofRows(context, from.scope(), "WHERE").condition(select.where(), "WHERE"));
        return select.latestOn() == null ? rows : TimeClauses.latestOn(rows, select.latestOn(), context);
    }

    private boolean isGrouped(SelectList list) {
        return select.sampleBy() != null
                || select.groupByAll()
                || !select.groupBy().isEmpty()
                || select.having() != null
                || Windows.hasAggregate(select)
                || list.items().stream().anyMatch(SelectList::hasAggregate)
                || orderBy.stream().anyMatch(item -> Grouping.hasAggregate(item.key()));
    }

    private boolean isDistinctOnAll() {
        return select.distinct() && select.distinctOn().isEmpty();
    }

    /** A position or a bare name means a column of the result first; anything else is computed beside them. */
    private Variable key(Expression key, String clause, SelectList list, ExpressionBinder binder) {
        SelectList.Item item = list.atPosition(key, clause);
        if (item == null) {
            item = list.named(key);
        }
        if (item != null) {
            return Objects.requireNonNull(outputs.get(item));
        }
        Expr value = binder.bind(key);
        if (isDistinctOnAll() && projection.find(value) == null) {
            throw new SqlException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    key.at(),
                    "with SELECT DISTINCT, what is in ORDER BY must be in the select list");
        }
        return projection.variableFor(value, Printer.print(key));
    }

    private Relation project(Relation rows, List<Field> fields) {
        rows.order().variables().forEach(projection::keep);
        return new Relation(
                projection.over(rows.plan()), Scope.of(new Source(null, "the query", fields)), rows.order());
    }

    private static Relation distinct(Relation rows) {
        List<Assignment> keys = Assignment.identity(
                rows.scope().fields().stream().map(Field::variable).toList());
        return new Relation(
                new Plan.Aggregate(rows.plan(), keys, List.of()),
                rows.scope(),
                rows.order().ofGroups(keys));
    }
}
