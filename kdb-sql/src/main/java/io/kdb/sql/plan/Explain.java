package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.window.WindowOperation;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A plan as text: one step a line, with its inputs indented below it. */
public final class Explain {
    private Explain() {}

    public static List<String> lines(Plan plan) {
        return lines(plan, _ -> "");
    }

    /** The same, with a remark at the end of each step's line. */
    public static List<String> lines(Plan plan, Function<Plan, String> remark) {
        List<String> lines = new ArrayList<>();
        addLines(plan, "", remark, lines);
        return lines;
    }

    private static void addLines(Plan plan, String indent, Function<Plan, String> remark, List<String> lines) {
        String line = describe(plan);
        String deeper = line.isEmpty() ? indent : indent + "  ";
        if (!line.isEmpty()) {
            lines.add(indent + line + remark.apply(plan));
        }
        if (plan instanceof Plan.Boundary boundary) {
            boundary.notes().forEach(note -> lines.add(deeper + note));
        }
        Set<Subquery> subqueries = new LinkedHashSet<>();
        Plans.expressions(plan).forEach(expr -> Exprs.collectOperations(expr, Subquery.class, subqueries));
        for (Subquery subquery : subqueries) {
            lines.add(deeper + describeSubquery(subquery));
            addLines(
                    subquery.grouped() == null
                            ? subquery.plan()
                            : subquery.grouped().rows(),
                    deeper + "  ",
                    remark,
                    lines);
        }
        Plans.inputs(plan).forEach(input -> addLines(input, deeper, remark, lines));
    }

    private static String describeSubquery(Subquery subquery) {
        if (subquery.grouped() != null) {
            return subquery.name() + ", run once and looked up by "
                    + ExprText.list(subquery.grouped().probes());
        }
        return subquery.name()
                + (subquery.parameters().isEmpty()
                        ? ", run once"
                        : ", run for each distinct " + ExprText.list(subquery.parameters()));
    }

    /** What a step does; nothing for one that only picks or renames columns. */
    private static String describe(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> describeScan(scan);
            case Plan.Rows rows -> "read " + rows.description();
            case Plan.Filter filter -> "filter " + ExprText.of(filter.condition());
            case Plan.Project project -> {
                List<Expr> computed = Assignment.values(project.assignments());
                computed.removeIf(Variable.class::isInstance);
                yield computed.isEmpty() ? "" : "compute " + ExprText.list(computed);
            }
            case Plan.Aggregate aggregate -> describeAggregate(aggregate);
            case Plan.Latest latest -> "latest on " + latest.time() + " by " + ExprText.list(latest.keys());
            case Plan.Join join -> describeJoin(join);
            case Plan.TimeJoin join -> join.match().describe();
            case Plan.Fill fill -> fill.gaps().describe();
            case Plan.FirstObservation first -> "start the buckets at the first " + first.time();
            case Plan.Sort sort ->
                "sort by " + join(sort.keys(), key -> key.variable() + (key.descending() ? " desc" : ""));
            case Plan.Limit limit ->
                "limit " + (limit.count() == Long.MAX_VALUE ? "all" : Long.toString(limit.count()))
                        + (limit.offset() == 0 ? "" : " offset " + limit.offset());
            case Plan.Window window -> describeWindow(window);
            case Plan.Union _ -> "union all";
            case Plan.Series series ->
                series.runs().stream()
                        .map(run -> "from " + ExprText.of(run.start()) + " to " + ExprText.of(run.stop()) + " by "
                                + ExprText.of(run.step()))
                        .collect(Collectors.joining(", ", "series ", ""));
            case Plan.Numbering _ -> "number the rows";
            case Plan.Boundary boundary -> boundary.label();
        };
    }

    private static String describeScan(Plan.Scan scan) {
        Table table = scan.table();
        ScanBounds bounds = ScanBounds.of(scan);
        StringBuilder text = new StringBuilder("scan ").append(table.schema().name());
        text.append(" (").append(ExprText.list(scan.outputs())).append(')');
        if (table.schema().isTimeSeries()) {
            int all = table.partitions(Long.MIN_VALUE, Long.MAX_VALUE).size();
            text.append(": ")
                    .append(bounds.partitions(table).size())
                    .append(" of ")
                    .append(all)
                    .append(" partition(s)");
        }
        if (bounds.keys() instanceof KeyFilter keys) {
            text.append(", ").append(keys.values().length).append(" key(s)");
        }
        if (scan.latestPerKey()) {
            text.append(", the last row of each key");
        }
        if (!scan.conditions().isEmpty()) {
            text.append(", where ").append(ExprText.of(Exprs.and(scan.conditions())));
        }
        return text.toString();
    }

    private static String describeJoin(Plan.Join join) {
        String kind = join.kind() == JoinKind.INNER ? "" : join.kind().name().toLowerCase(Locale.ROOT) + " ";
        String pairs = kind.isEmpty() && join.conditions().isEmpty()
                ? "cross join"
                : kind + "join on " + ExprText.of(Exprs.and(join.conditions()));
        return pairs + ", holding the " + (join.holdsLeft() ? "left" : "right") + " side";
    }

    private static String describeAggregate(Plan.Aggregate aggregate) {
        String calls = join(
                aggregate.calls(),
                call -> call.aggregation().name() + "(" + ExprText.list(call.arguments()) + ")"
                        + (call.filter().equals(Literal.TRUE) ? "" : " where " + ExprText.of(call.filter())));
        String keys = ExprText.list(Assignment.values(aggregate.keys()));
        String verb = aggregate.step().readsStates() ? "merge the parts of " : "aggregate ";
        return (calls.isEmpty() ? "group" : verb + calls) + (keys.isEmpty() ? "" : " by " + keys);
    }

    private static String describeWindow(Plan.Window window) {
        String calls = join(
                window.calls(),
                call -> call.operation().label() + "(" + ExprText.list(call.arguments()) + ")"
                        + (call.filter().equals(Literal.TRUE) ? "" : " where " + ExprText.of(call.filter()))
                        + (call.operation() instanceof WindowOperation.Ranking ? "" : " " + call.frame()));
        String order = join(window.orderBy(), key -> key.variable() + (key.descending() ? " desc" : ""));
        return "window " + calls
                + (window.partitionBy().isEmpty() ? "" : ", by " + ExprText.list(window.partitionBy()))
                + (order.isEmpty() ? "" : ", in order of " + order)
                + (window.rankLimit() == Long.MAX_VALUE ? "" : ", rank limit " + window.rankLimit())
                + (window.lookBack() == null ? "" : ", looking back in the second input only as far as it must");
    }

    private static <T> String join(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }
}
