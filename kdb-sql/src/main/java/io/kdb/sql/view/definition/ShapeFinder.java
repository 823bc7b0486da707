package io.kdb.sql.view.definition;

import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.syntax.ViewStatement.ViewOptions;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the time bucket and the key in a view's bound query, or says why the query cannot be a view's. */
final class ShapeFinder {
    private static final Buckets DAYS = Calendars.utc(1, Span.Unit.DAY);

    private final Refusals refusals;
    private final Lineage lineage;
    private final TableSchema base;
    private final List<String> names;
    private final List<Expr> columns;
    private final Plan.@Nullable Window window;
    private final boolean isRowLevel;

    /** What is grouped by; in a view of the table's rows, the columns that it reads. */
    private final List<Expr> groups;

    ShapeFinder(BoundQuery query, Lineage lineage, Refusals refusals) {
        this.refusals = refusals;
        this.lineage = lineage;
        base = lineage.scan().table().schema();
        names = query.names();
        columns = query.plan().outputs().stream().map(lineage::origin).toList();
        window = WindowRules.only(lineage.windows(), refusals);
        isRowLevel = window != null && lineage.aggregates().isEmpty();
        Stream<Variable> grouped = isRowLevel
                ? MovingWindows.columnsRead(query.plan()).stream()
                : lineage.aggregates().stream()
                        .limit(1)
                        .flatMap(aggregate -> Assignment.targets(aggregate.keys()).stream());
        groups = grouped.map(lineage::origin).toList();
    }

    ViewShape find(ViewOptions options) {
        lineage.parts().forEach(this::checkRepeatable);
        if (!lineage.isChain() || lineage.aggregates().size() > 1) {
            throw refusals.because("a row of the view would depend on rows outside its group");
        }
        int time = timeColumn(options.timeColumn());
        Buckets buckets = Objects.requireNonNull(bucketsOf(columns.get(time)));
        ViewShape.Key key;
        if (window != null) {
            checkOrder(window, time);
            key = windowKey(window, options.key());
        } else {
            key = options.key() == null ? defaultKey() : namedKey(options.key());
        }
        return new ViewShape(buckets, time, groups.indexOf(columns.get(time)), key, identity(time, key), isRowLevel);
    }

    private List<Integer> identity(int time, ViewShape.Key key) {
        if (isRowLevel) {
            return Stream.of(time, key.viewColumn(), columns.size())
                    .filter(column -> column != TableSchema.NO_COLUMN)
                    .toList();
        }
        return columns.containsAll(groups)
                ? groups.stream().map(columns::indexOf).toList()
                : IntStream.range(0, columns.size()).boxed().toList();
    }

    private void checkOrder(Plan.Window window, int time) {
        List<SortKey> order = window.orderBy();
        if (order.size() != 1
                || order.getFirst().descending()
                || !lineage.origin(order.getFirst().variable()).equals(columns.get(time))) {
            throw refusals.because("every window must ORDER BY the view's time, '" + names.get(time)
                    + "', ascending and by nothing else");
        }
    }

    /** The column that the windows are partitioned by. Without one, a change to any row reaches the rows of all keys. */
    private ViewShape.Key windowKey(Plan.Window window, @Nullable Name named) {
        List<Expr> partition =
                window.partitionBy().stream().map(lineage::origin).toList();
        ViewShape.Key key = partition.isEmpty()
                ? ViewShape.Key.NONE
                : groupedColumns()
                        .filter(column -> partition.equals(List.of(groups.get(column.groupIndex()))))
                        .findFirst()
                        .orElseThrow(() -> refusals.because("every window must PARTITION BY the same column (the key)"
                                + " or none: one column of '" + base.name() + "', other than its time"));
        if (named != null
                && !(key.exists()
                        && (key.baseColumn() == base.indexOf(named.text())
                                || (key.viewColumn() != TableSchema.NO_COLUMN
                                        && named.matches(names.get(key.viewColumn())))))) {
            throw new SqlException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    named.at(),
                    "KEY (" + named + ") must name the column that every window has in PARTITION BY");
        }
        return key;
    }

    private void checkRepeatable(Expr part) {
        if (part instanceof Expr.Call call && call.operation().isVolatile()) {
            throw refusals.changesByItself(call.name());
        }
        if (part instanceof Expr.Bucket bucket && !bucket.buckets().isUtc() && refusals.wantsPlainBuckets()) {
            throw refusals.because(
                    "its time buckets are always on the UTC clock; another time zone needs REFRESH AUTO");
        }
    }

    /** The named bucket, or else the finest that the view shows. */
    private int timeColumn(@Nullable Name named) {
        String time = base.columns().get(base.timeColumn()).name();
        if (!isRowLevel && groups.stream().allMatch(group -> bucketsOf(group) == null)) {
            throw refusals.because("GROUP BY needs a time bucket of '" + time + "': the column itself, to_date(" + time
                    + ") or date_trunc('day' | 'month' | 'year' | 'hour' | ..., " + time + ")");
        }
        List<Integer> shown = IntStream.range(0, columns.size())
                .filter(column -> groups.contains(columns.get(column)) && bucketsOf(columns.get(column)) != null)
                .boxed()
                .toList();
        if (shown.isEmpty()) {
            String what = isRowLevel ? "the time column '" : "the time bucket of '";
            throw refusals.because(what + time + "' must also be a column of the view");
        }
        if (named == null) {
            return Collections.min(
                    shown,
                    Comparator.comparingLong(column -> Objects.requireNonNull(bucketsOf(columns.get(column)))
                            .typicalNanos()));
        }
        return shown.stream()
                .filter(column -> named.matches(names.get(column)))
                .findFirst()
                .orElseThrow(() -> new SqlException(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        named.at(),
                        "TIMESTAMP(" + named + ") must name the view's time bucket, '" + names.get(shown.getFirst())
                                + "'"));
    }

    private @Nullable Buckets bucketsOf(Expr group) {
        Expr time = lineage.scan().variableOf(base.timeColumn());
        return switch (group) {
            case Variable column when column.equals(time) -> Calendars.INSTANTS;
            case Expr.Bucket bucket when bucket.time().equals(time) -> bucket.buckets();
            case Expr.Call call when isDateOf(call, time) -> DAYS;
            default -> null;
        };
    }

    private static boolean isDateOf(Expr.Call call, @Nullable Expr time) {
        return call.name().equals("cast")
                && call.type().equals(DataType.DATE)
                && call.arguments().getFirst().equals(time);
    }

    /** The column that the table is clustered by, since a scan finds its rows at once; else the first symbol. */
    private ViewShape.Key defaultKey() {
        return keys().filter(key -> key.baseColumn() == base.keyColumn())
                .findFirst()
                .or(() ->
                        keys().filter(key -> key.type().equals(DataType.SYMBOL)).findFirst())
                .orElse(ViewShape.Key.NONE);
    }

    private ViewShape.Key namedKey(Name named) {
        return keys().filter(key -> named.matches(names.get(key.viewColumn())))
                .findFirst()
                .or(() -> keys().filter(key -> key.baseColumn() == base.indexOf(named.text()))
                        .findFirst())
                .orElseThrow(() -> new SqlException(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        named.at(),
                        "KEY (" + named + ") must name a column of '" + base.name()
                                + "', other than its time, that the view groups by and shows"));
    }

    /** The columns that could be the key. */
    private Stream<ViewShape.Key> keys() {
        return groupedColumns().filter(key -> key.viewColumn() != TableSchema.NO_COLUMN);
    }

    private Stream<ViewShape.Key> groupedColumns() {
        return IntStream.range(0, base.columns().size())
                .filter(column -> column != base.timeColumn())
                .boxed()
                .mapMulti((column, found) -> {
                    Variable variable = lineage.scan().variableOf(column);
                    if (variable != null && groups.contains(variable)) {
                        int shown = columns.contains(variable) ? columns.indexOf(variable) : TableSchema.NO_COLUMN;
                        found.accept(new ViewShape.Key(column, shown, groups.indexOf(variable), variable.type()));
                    }
                });
    }
}
