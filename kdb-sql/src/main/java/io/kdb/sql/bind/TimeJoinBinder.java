package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Shift;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.time.Interval;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the time joins share: it finds the keys, the time and the order of ties on each side. */
final class TimeJoinBinder {
    private final BindContext context;
    private final Position at;
    private final String name;
    private final JoinMatch match;
    private final Relation left;
    private final Relation right;
    private final List<Expr> leftKeys = new ArrayList<>();
    private final List<Expr> rightKeys = new ArrayList<>();
    private final List<Expr> rightConditions = new ArrayList<>();

    /** The times that ON compares, if it does. */
    private @Nullable Times compared;

    private record Times(Expr left, Expr right, boolean strict) {}

    /** The right side with its keys and time as columns, in an order of two plain longs that is its own within a key. */
    record Searched(Relation rows, TimeMatch.Side side) {}

    TimeJoinBinder(BindContext context, Position at, String name, Relation left, Relation right, FromItem.Match on) {
        this.context = context;
        this.at = at;
        this.name = name;
        this.left = left;
        this.right = right;
        match = new JoinMatch(context, at, FromItem.JoinType.LEFT, left.scope(), right.scope(), on);
        match.conditions().forEach(this::classify);
    }

    static Relation asof(FromItem.AsofJoined join, Relation left, Relation right, BindContext context) {
        String name = join.strict() ? "LT JOIN" : "ASOF JOIN";
        TimeJoinBinder binder = new TimeJoinBinder(context, join.at(), name, left, right, join.match());
        boolean strict = join.strict() || (binder.compared != null && binder.compared.strict);
        long tolerance = join.tolerance() instanceof Span span
                ? nanos(Interval.of(span.unit()).times(span.count()), span.at(), "TOLERANCE")
                : TimeMatch.Last.ANY_AGE;
        Plan joined = binder.join(left.plan(), binder.searched(), new TimeMatch.Last(strict, tolerance));
        return binder.match.relation(joined, left.order());
    }

    static long nanos(Interval span, Position at, String clause) {
        if (span.months() != 0 || !span.fitsNanos() || span.fixedNanos() < 0) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    at,
                    clause + " needs a fixed length of time from zero to 292 years; write months and years as days");
        }
        return span.fixedNanos();
    }

    Scope scope() {
        return match.scope();
    }

    boolean comparesTimes() {
        return compared != null;
    }

    /** @param leftRows the left side, perhaps filtered or joined since */
    Plan join(Plan leftRows, Searched searched, TimeMatch.Reach reach) {
        Projection columns = new Projection();
        leftRows.outputs().forEach(columns::keep);
        TimeMatch.Side side = side(columns, leftKeys, compared == null ? timeOf(left, "left") : compared.left);
        Variable sequence = searched.rows.order().keys().getLast().variable();
        return new Plan.TimeJoin(
                columns.over(leftRows), searched.rows.plan(), new TimeMatch(side, searched.side, sequence, reach));
    }

    Searched searched() {
        Projection columns = new Projection();
        right.plan().outputs().forEach(columns::keep);
        TimeMatch.Side side = side(columns, rightKeys, compared == null ? timeOf(right, "right") : compared.right);
        Plan computed = columns.over(right.plan());
        Relation rows = right.withPlan(columns.over(Plans.filter(right.plan(), rightConditions)));

        Expr time = unshifted(computed, side.time());
        List<SortKey> ties = new ArrayList<>(rows.order().keys());
        ties.removeIf(key -> side.keys().contains(key.variable())
                || unshifted(computed, key.variable()).equals(time));
        Relation byTies = rows.withOrder(new RowOrder(ties, null, rows.order().neverNull()));
        Relation.Sequenced sequenced;
        if (ties.isEmpty() && !rows.order().keys().isEmpty()) {
            sequenced = new Relation.Sequenced(rows.plan(), side.time(), side.time());
        } else {
            sequenced = ties.size() == 1 && byTies.order().isPlainLongs() ? byTies.sequenced() : numbered(rows);
        }
        List<Variable> order =
                Stream.of(side.time(), sequenced.sequence()).distinct().toList();
        RowOrder plain = new RowOrder(order.stream().map(SortKey::ascending).toList(), side.time(), Set.copyOf(order));
        return new Searched(new Relation(sequenced.plan(), rows.scope(), plain), side);
    }

    private static Relation.Sequenced numbered(Relation rows) {
        Variable sequence = new Variable("$sequence", DataType.LONG);
        return new Relation.Sequenced(new Plan.Numbering(rows.sorted().plan(), sequence), sequence, sequence);
    }

    /** Rows with equal times have equal shifted times, and no others do. */
    private static Expr unshifted(Plan plan, Variable column) {
        Expr time = Plans.inline(plan, column);
        while (Shift.of(time) instanceof Shift shift) {
            time = shift.time();
        }
        return time;
    }

    private static TimeMatch.Side side(Projection columns, List<Expr> keys, Expr time) {
        return new TimeMatch.Side(
                keys.stream().map(key -> columns.variableFor(key, "$key")).toList(),
                columns.variableFor(time, "$time"));
    }

    /** The designated time, unless the side hides it and shows another TIMESTAMP column of its own. */
    private Variable timeOf(Relation side, String which) {
        Variable designated = side.order().time();
        Variable time = TimeClauses.visibleTime(side);
        if (designated != null && (time == null || isMatched(side.plan(), time))) {
            time = designated;
        }
        if (time == null) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH,
                    at,
                    name + " needs a TIMESTAMP column on each side, and the " + which + " side has none");
        }
        return time;
    }

    /** Whether a column is one that an earlier time join of the same FROM has added. */
    private static boolean isMatched(Plan plan, Variable column) {
        return switch (plan) {
            case Plan.TimeJoin join -> join.right().outputs().contains(column) || isMatched(join.left(), column);
            case Plan.Project project -> isMatched(project.input(), column);
            default -> false;
        };
    }

    private void classify(Expr condition) {
        if (right.plan().outputs().containsAll(Exprs.variables(condition))) {
            rightConditions.add(condition);
            return;
        }
        if (condition instanceof Expr.Call call && call.arguments().size() == 2) {
            Expr first = call.arguments().getFirst();
            Expr second = call.arguments().getLast();
            if ((isOver(left, first) && isOver(right, second) && pair(first, call.name(), second))
                    || (isOver(right, first) && isOver(left, second) && pair(second, mirrored(call.name()), first))) {
                return;
            }
        }
        throw new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED,
                at,
                "the ON of " + name + " takes equal keys (t.sym = q.sym), conditions on the right side alone, and one"
                        + " comparison of times (t.ts >= q.ts); put any other condition in WHERE");
    }

    private boolean pair(Expr ofLeft, String operator, Expr ofRight) {
        if (operator.equals("=")) {
            // Decimals are equal as keys only at one scale.
            boolean asTheyAre = ofLeft.type().form() != DataType.Form.OBJECT;
            DataType common = asTheyAre ? ofLeft.type() : Casts.commonType(List.of(ofLeft, ofRight));
            leftKeys.add(asTheyAre ? ofLeft : Casts.implicit(ofLeft, common, context.functions()));
            rightKeys.add(asTheyAre ? ofRight : Casts.implicit(ofRight, common, context.functions()));
            return true;
        }
        boolean ordersTimes =
                (operator.equals(">=") || operator.equals(">")) && ofLeft.type().equals(DataType.TIMESTAMP);
        if (!ordersTimes || compared != null) {
            return false;
        }
        compared = new Times(ofLeft, ofRight, operator.equals(">"));
        return true;
    }

    private static String mirrored(String operator) {
        return switch (operator) {
            case "=" -> "=";
            case "<=" -> ">=";
            case "<" -> ">";
            default -> "";
        };
    }

    private static boolean isOver(Relation side, Expr expr) {
        Set<Variable> variables = Exprs.variables(expr);
        return !variables.isEmpty() && side.plan().outputs().containsAll(variables);
    }
}
