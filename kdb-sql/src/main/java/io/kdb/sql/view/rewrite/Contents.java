package io.kdb.sql.view.rewrite;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.CalendarSteps;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Range;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a view holds, in terms of the table at the start of its chain. It refers to no snapshot. The table's own contents
 * are the start: each column is itself.
 *
 * @param conditions what a row of the table must satisfy to count
 * @param groups absent if each row is one of the table
 * @param columns the value of each column, and then of the arrival number, over the table's columns and the results of the
 *     groups' calls; a variable of its own where that is not known
 * @param grain the buckets whose starts the view's time column holds; absent if it has no such column
 * @param premises the buckets of buckets that are written here as buckets of the table's time
 */
record Contents(
        Source source,
        List<Expr> conditions,
        @Nullable Groups groups,
        List<Expr> columns,
        @Nullable Buckets grain,
        List<Nesting> premises) {

    /**
     * The table.
     *
     * @param columns its columns, then the arrival number
     */
    record Source(List<Variable> columns, @Nullable Variable time, Set<Variable> neverNull) {
        static Source of(Table table) {
            TableSchema schema = table.schema();
            List<Variable> columns = Plan.Scan.of(table).outputs();
            TableConstraints constraints = TableConstraints.of(schema);
            Set<Variable> neverNull = IntStream.range(0, schema.columns().size())
                    .filter(column -> column == schema.timeColumn() || constraints.isNotNull(column))
                    .mapToObj(columns::get)
                    .collect(Collectors.toSet());
            return new Source(columns, schema.isTimeSeries() ? columns.get(schema.timeColumn()) : null, neverNull);
        }

        /** Whether an expression has one value for each row of the table, in any query. */
        boolean decides(Expr expr) {
            return columns.containsAll(Exprs.variables(expr)) && !Exprs.isVolatile(expr) && !Subquery.occursIn(expr);
        }
    }

    /** One row for each distinct value of the keys, shown or not. */
    record Groups(List<Expr> keys, List<AggregateCall> calls) {}

    static Contents of(Table table) {
        Source source = Source.of(table);
        return new Contents(
                source,
                List.of(),
                null,
                List.copyOf(source.columns),
                source.time == null ? null : Calendars.INSTANTS,
                List.of());
    }

    /** What each output of a scan holds, if the scan reads these contents. */
    Map<Variable, Expr> valuesOf(Plan.Scan scan) {
        Map<Variable, Expr> values = new HashMap<>();
        for (int i = 0; i < scan.outputs().size(); i++) {
            int column = scan.columns().get(i);
            values.put(scan.outputs().get(i), column == ScanSpec.ARRIVAL ? columns.getLast() : columns.get(column));
        }
        return values;
    }

    /** The value of the time column. */
    @Nullable
    Expr time() {
        if (grain == null || source.time == null) {
            return null;
        }
        return grain.equals(Calendars.INSTANTS) ? source.time : new Expr.Bucket(source.time, grain);
    }

    /** The times of the table that pass the conditions, as far as those are plain ranges. */
    TimeSet times() {
        TimeSet times = TimeSet.ALL;
        for (Expr condition : conditions) {
            if (timeRange(condition) instanceof Range range) {
                times = times.minus(TimeSet.between(range.low(), range.high()).complement());
            }
        }
        return times;
    }

    @Nullable
    Range timeRange(Expr condition) {
        return Range.of(condition) instanceof Range range && range.column().equals(source.time) ? range : null;
    }

    /** Whether at most one row passes some conditions for each value of some keys. */
    boolean hasOneRowFor(List<Expr> keys, List<Expr> tests) {
        List<Expr> known = keys.stream().map(Contents::dateAsBucket).toList();
        List<Expr> all = Stream.concat(conditions.stream(), tests.stream()).toList();
        return groups != null
                && groups.keys.stream()
                        .allMatch(key -> known.contains(key) || follows(key, known) || Conditions.fix(all, key));
    }

    /** Whether the rows that agree on some keys are in different buckets, so that time alone puts them in order. */
    boolean hasOneRowPerBucketFor(List<Expr> keys, List<Expr> tests) {
        return hasOneRowFor(
                Stream.concat(keys.stream(), Stream.ofNullable(time())).toList(), tests);
    }

    /** A view stores the UTC date of a time as the start of that day. */
    static Expr dateAsBucket(Expr expr) {
        return expr instanceof Expr.Call call
                        && call.type().equals(DataType.DATE)
                        && CalendarSteps.of(call) instanceof Buckets days
                        && days.isUtc()
                ? new Expr.Bucket(call.arguments().getLast(), days)
                : expr;
    }

    /** Equal doubles may differ in the sign of a zero, so nothing follows from one. */
    private static boolean follows(Expr key, List<Expr> known) {
        return Exprs.variables(key).stream()
                .allMatch(column -> known.contains(column) && !column.type().equals(DataType.DOUBLE));
    }
}
