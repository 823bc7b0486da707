package io.kdb.sql.view.rewrite;

import io.kdb.sql.aggregate.RollUps;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.view.definition.StoredQuery;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a view's plan from its one scan upwards, and so finds its {@link Contents} from those of what it reads. */
final class ContentsFinder {
    private final Contents input;
    private final Map<Variable, Expr> values = new HashMap<>();
    private final List<Expr> conditions;
    private final Set<Nesting> premises;
    private Contents.@Nullable Groups groups;
    private boolean hasGrouped;

    private ContentsFinder(Contents input) {
        this.input = input;
        conditions = new ArrayList<>(input.conditions());
        premises = new LinkedHashSet<>(input.premises());
        groups = input.groups();
    }

    /** Null unless the view has just the rows or the groups that conditions on the table's columns leave. */
    static @Nullable Contents find(StoredQuery query, TableSchema view, Contents input) {
        ContentsFinder finder = new ContentsFinder(input);
        return finder.follow(query.plan()) ? finder.contents(query, view) : null;
    }

    private Contents contents(StoredQuery query, TableSchema view) {
        List<Expr> columns = new ArrayList<>();
        for (ColumnSchema column : view.columns()) {
            Expr value = plain(valueOf(query.plan().outputs().get(columns.size())));
            boolean isKept = value.type().equals(column.type())
                    || (value.type().isText() && column.type().isText());
            columns.add(
                    isKept
                            ? Casts.explicit(value, column.type(), ViewQuery.UTC)
                            : new Variable(column.name(), column.type()));
        }
        columns.add(
                query.keepsArrivals() && groups == null
                        ? input.columns().getLast()
                        : new Variable("$arrival", DataType.LONG));
        Buckets grain = view.isTimeSeries() ? grainOf(columns.get(view.timeColumn())) : null;
        return new Contents(input.source(), conditions, groups, columns, grain, List.copyOf(premises));
    }

    private @Nullable Buckets grainOf(Expr time) {
        if (groups != null && !groups.keys().contains(time)) {
            return null;
        }
        if (time instanceof Expr.Bucket bucket
                && bucket.time().equals(input.source().time())) {
            return bucket.buckets();
        }
        return time.equals(input.source().time()) ? Calendars.INSTANTS : null;
    }

    private boolean follow(Plan plan) {
        if (!Plans.inputs(plan).stream().allMatch(this::follow)) {
            return false;
        }
        return switch (plan) {
            case Plan.Scan scan -> {
                values.putAll(input.valuesOf(scan));
                yield filter(Exprs.and(scan.conditions()));
            }
            case Plan.Filter filter -> filter(filter.condition());
            case Plan.Project project -> {
                project.assignments().forEach(column -> values.put(column.target(), valueOf(column.value())));
                yield true;
            }
            case Plan.Aggregate aggregate -> group(aggregate);
            case Plan.Boundary _, Plan.Sort _, Plan.Window _ -> true;
            default -> false;
        };
    }

    /** A condition on keys keeps or drops whole groups, so it is the same above a grouping as below. */
    private boolean filter(Expr condition) {
        Expr overTable = valueOf(condition);
        conditions.addAll(Exprs.conjuncts(overTable));
        return input.source().decides(overTable);
    }

    /** Without keys there would be a row even for an empty table, so such a view is turned down. */
    private boolean group(Plan.Aggregate aggregate) {
        if (hasGrouped || aggregate.keys().isEmpty()) {
            return false;
        }
        hasGrouped = true;
        List<Expr> keys = new ArrayList<>();
        for (Assignment key : aggregate.keys()) {
            values.put(key.target(), valueOf(key.value()));
            keys.add(plain(valueOf(key.value())));
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall written : aggregate.calls()) {
            AggregateCall call = written.map(this::valueOf);
            if (groups == null) {
                calls.add(call);
            } else if (continued(call, groups, keys) instanceof AggregateCall inner) {
                values.put(call.result(), inner.result());
                calls.add(inner);
            }
        }
        groups = new Contents.Groups(keys, calls);
        return keys.stream().allMatch(input.source()::decides);
    }

    /** The call on the table's rows that a call on the input's groups only carries on, as a sum of sums does. */
    private @Nullable AggregateCall continued(AggregateCall outer, Contents.Groups inner, List<Expr> keys) {
        if (outer.arguments().isEmpty() || !outer.filter().equals(Literal.TRUE)) {
            return null;
        }
        for (AggregateCall call : inner.calls()) {
            if (call.result().equals(outer.arguments().getFirst())
                    && RollUps.continues(outer.aggregation(), call.aggregation())
                    && (!RollUps.picksByTime(call.aggregation()) || picksTheSame(outer, call, keys))) {
                return call;
            }
        }
        return null;
    }

    private boolean picksTheSame(AggregateCall outer, AggregateCall inner, List<Expr> keys) {
        return outer.arguments().get(1).equals(input.time())
                && Measures.picksInTimeOrder(inner, input)
                && input.hasOneRowPerBucketFor(keys, conditions);
    }

    /** Writes a date, or a bucket of a bucket, as one bucket. */
    private Expr plain(Expr value) {
        Expr expr = Contents.dateAsBucket(value);
        if (!(expr instanceof Expr.Bucket(Expr.Bucket(Expr time, Buckets fine), Buckets coarse))) {
            return expr;
        }
        // A premise is tested at the table's times, which says nothing of another column's.
        if (!time.equals(input.source().time()) && !Calendars.alwaysNest(fine, coarse)) {
            return expr;
        }
        for (Nesting earlier : List.copyOf(premises)) {
            if (earlier.coarse().equals(fine)) {
                premises.add(new Nesting(earlier.fine(), coarse));
            }
        }
        premises.add(new Nesting(fine, coarse));
        return new Expr.Bucket(time, coarse);
    }

    private Expr valueOf(Expr expr) {
        return Exprs.substituteIfSmall(expr, values) instanceof Expr value
                ? value
                : new Variable("$unknown", expr.type());
    }
}
