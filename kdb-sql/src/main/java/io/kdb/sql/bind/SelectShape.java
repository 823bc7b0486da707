package io.kdb.sql.bind;

import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.OrderItem;
import io.kdb.sql.syntax.Select;
import java.util.List;
import java.util.stream.Stream;

/** What can be told of a SELECT from its text alone, and so even when its tables are gone. */
record SelectShape(Select select, List<OrderItem> orderBy) {
    boolean isRowByRow() {
        boolean makesNewRows = select.distinct()
                || select.latestOn() != null
                || select.sampleBy() != null
                || select.groupByAll()
                || !select.groupBy().isEmpty()
                || select.having() != null
                || select.qualify() != null;
        return !makesNewRows
                && readsOneSource()
                && expressions().noneMatch(expression -> Expressions.contains(expression, SelectShape::readsOtherRows));
    }

    private boolean readsOneSource() {
        return switch (select.from()) {
            case FromItem.Named _, FromItem.FunctionSource _ -> true;
            case FromItem.Derived derived -> Binder.isRowByRow(derived.query());
            case null, default -> false;
        };
    }

    private Stream<Expression> expressions() {
        Stream<Expression> items = select.items().stream()
                .flatMap(item -> item instanceof Select.Output output ? Stream.of(output.value()) : Stream.empty());
        return Stream.of(
                        items,
                        Stream.ofNullable(select.where()),
                        orderBy.stream().map(OrderItem::key))
                .flatMap(part -> part);
    }

    private static boolean readsOtherRows(Expression expression) {
        return SubqueryBinder.isSubquery(expression)
                || SetFunction.isCall(expression)
                || Grouping.isAggregate(expression)
                || Windows.isWindowCall(expression);
    }
}
