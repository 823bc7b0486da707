package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.FrameSpec;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Select;
import io.kdb.sql.time.Interval;
import io.kdb.store.column.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The WINDOW JOINs that end a FROM. At this level an expression has a value for each left row, and each aggregate goes to
 * the join whose right side it reads.
 */
final class WindowJoins implements Level {
    private final Relation left;
    private final List<Join> joins = new ArrayList<>();
    private Scope scope;

    /** @param aggregates collects the join's calls; it has no keys */
    private record Join(
            FromItem.WindowJoined syntax,
            TimeJoinBinder binder,
            TimeJoinBinder.Searched searched,
            Grouping aggregates,
            long fromNanos,
            long toNanos) {
        boolean has(Variable column) {
            return searched.rows().plan().outputs().contains(column);
        }
    }

    WindowJoins(FromItem.WindowJoined last, Select select, FromBinder from, BindContext context) {
        if (select.sampleBy() != null
                || select.groupByAll()
                || !select.groupBy().isEmpty()
                || select.having() != null) {
            throw refusal(
                    last.at(),
                    "WINDOW JOIN aggregates for each row, so GROUP BY, SAMPLE BY and HAVING belong in an outer query");
        }
        Deque<FromItem.WindowJoined> chain = new ArrayDeque<>();
        FromItem item = last;
        while (item instanceof FromItem.WindowJoined join) {
            chain.push(join);
            item = join.left();
        }
        left = from.bind(item);
        scope = left.scope();
        chain.forEach(join -> add(join, from.bind(join.right()), context));
        if (select.where() != null && Expressions.contains(select.where(), this::isRightColumn)) {
            throw refusal(
                    select.where().at(),
                    "WHERE chooses the left rows of a WINDOW JOIN; put a condition on its right side in ON or in FILTER");
        }
    }

    static SqlException notLast(Position at) {
        return refusal(at, "only another WINDOW JOIN can follow a WINDOW JOIN; put this one in a subquery");
    }

    /** The rows that WHERE and LATEST ON choose from. */
    Relation left() {
        return left;
    }

    Scope scope() {
        return scope;
    }

    /** The chosen left rows with all the aggregates so far. */
    Relation joinedTo(Relation rows) {
        Plan plan = rows.plan();
        for (Join join : joins) {
            TimeMatch.Reach window = new TimeMatch.Window(
                    join.fromNanos, join.toNanos, join.syntax.includePrevailing(), join.aggregates.calls());
            plan = join.binder.join(plan, join.searched, window);
        }
        return rows.withPlan(plan);
    }

    private void add(FromItem.WindowJoined join, Relation right, BindContext context) {
        TimeJoinBinder binder = new TimeJoinBinder(context, join.at(), "WINDOW JOIN", left, right, join.match());
        if (binder.comparesTimes()) {
            throw refusal(join.at(), "the times of a WINDOW JOIN are given by RANGE BETWEEN, and not in ON");
        }
        long from = offset(join.frame().start(), join.frame(), context);
        long to = offset(join.frame().end(), join.frame(), context);
        if (from > to) {
            throw new SqlException(SqlState.WINDOWING_ERROR, join.frame().at(), "the frame starts after its end");
        }
        scope = joins.isEmpty()
                ? binder.scope()
                : new JoinMatch(context, join.at(), FromItem.JoinType.LEFT, scope, right.scope(), new FromItem.Always())
                        .scope();
        TimeJoinBinder.Searched searched = binder.searched();
        Relation inside = new Relation(
                searched.rows().plan(), binder.scope(), searched.rows().order());
        joins.add(new Join(join, binder, searched, new Grouping(context, inside, List.of(), null, null), from, to));
    }

    private static long offset(FrameSpec.Bound bound, FrameSpec frame, BindContext context) {
        if (bound.side() == FrameSpec.Side.CURRENT_ROW) {
            return 0;
        }
        Expression offset = bound.offset();
        if (offset == null
                || !(ExpressionBinder.ofConstants(context, "RANGE")
                                .constant(offset, DataType.INTERVAL)
                                .value()
                        instanceof Interval span)) {
            throw refusal(frame.at(), "each end of a WINDOW JOIN needs a span of time, such as 5 seconds PRECEDING");
        }
        long nanos = TimeJoinBinder.nanos(span, offset.at(), "WINDOW JOIN");
        return bound.side() == FrameSpec.Side.PRECEDING ? -nanos : nanos;
    }

    @Override
    public Expr column(Variable column, Position at) {
        if (!offers(column)) {
            throw new SqlException(
                    SqlState.GROUPING_ERROR,
                    at,
                    "column '" + column.name() + "' is on the right of WINDOW JOIN, so it must be inside an aggregate,"
                            + " such as last(" + Printer.name(column.name()) + ")");
        }
        return column;
    }

    @Override
    public boolean offers(Variable column) {
        return joins.stream().noneMatch(join -> join.has(column));
    }

    @Override
    public Expr aggregate(Expression.FunctionCall call) {
        List<Variable> columns = new ArrayList<>();
        collectColumns(call, columns);
        List<Join> owners = joins.stream()
                .filter(join -> columns.stream().allMatch(join::has))
                .toList();
        if (owners.size() != 1) {
            throw refusal(
                    call.at(),
                    call.name() + "() must read the right side of one WINDOW JOIN, and nothing else; use the left"
                            + " side's columns outside it, as in avg(q.bid) - t.price");
        }
        return owners.getFirst().aggregates.aggregate(call);
    }

    private boolean isRightColumn(Expression expression) {
        return expression instanceof Expression.ColumnName column
                && left.scope().find(column) == null
                && scope.find(column) != null;
    }

    private void collectColumns(Expression expression, List<Variable> into) {
        if (expression instanceof Expression.ColumnName column) {
            into.add(scope.resolve(column).variable());
        }
        Expressions.children(expression).forEach(child -> collectColumns(child, into));
    }

    private static SqlException refusal(Position at, String message) {
        return new SqlException(SqlState.FEATURE_NOT_SUPPORTED, at, message);
    }
}
