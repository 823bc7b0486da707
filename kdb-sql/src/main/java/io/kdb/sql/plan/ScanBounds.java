package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.schema.ValueRange;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the conditions of a scan let the store skip.
 *
 * @param from the first time to read; for a plain table, the first arrival number
 * @param to the last, included
 * @param keys the only values of the table's key column that can match, if the conditions name them
 * @param residual the conditions that must still be tested on the rows that the store returns
 */
public record ScanBounds(long from, long to, @Nullable KeyFilter keys, List<ValueRange> ranges, List<Expr> residual) {

    public static ScanBounds of(Plan.Scan scan) {
        Variable clock = scan.variableOf(scan.table().schema().clockColumn());
        Expr condition = Exprs.and(scan.conditions());
        List<Expr> residual = new ArrayList<>();
        List<ValueRange> ranges = new ArrayList<>();
        for (Expr term : Exprs.conjuncts(condition)) {
            Range range = Range.of(term);
            if (range != null && range.column() == clock) {
                continue;
            }
            residual.add(term);
            int column = range == null ? -1 : scan.columns().get(scan.outputs().indexOf(range.column()));
            if (range != null && column >= 0) {
                ranges.add(new ValueRange(column, range.low(), range.high()));
            }
        }
        Range times = clock == null ? null : Range.around(clock, condition);
        long from = times == null ? Long.MIN_VALUE : times.low();
        long to = times == null ? Long.MAX_VALUE : times.high();
        return new ScanBounds(from, to, keyFilter(scan, condition), ranges, residual);
    }

    /** The partitions that the scan reads. */
    public List<PartitionInfo> partitions(Table table) {
        return from > to || (keys != null && keys.values().length == 0) ? List.of() : table.partitions(from, to);
    }

    /** About how many rows of a partition are within the bounds, taking them to be evenly spread over time and keys. */
    public long expectedRows(Table table, PartitionInfo partition) {
        long first = Math.max(partition.minTime(), from);
        long last = Math.min(partition.maxTime(), to);
        double timeShare = first > last ? 0 : (last - first + 1.0) / (partition.maxTime() - partition.minTime() + 1.0);
        return (long) (partition.rows() * timeShare * keyShare(table));
    }

    private double keyShare(Table table) {
        if (keys == null || !table.schema().columns().get(keys.column()).type().isText()) {
            return 1;
        }
        int symbols = Math.max(1, table.symbols(keys.column()).size() - 1);
        return Math.min(1, (double) keys.values().length / symbols);
    }

    private static @Nullable KeyFilter keyFilter(Plan.Scan scan, Expr condition) {
        int column = scan.table().schema().keyColumn();
        Variable key = column == TableSchema.NO_COLUMN ? null : scan.variableOf(column);
        Set<Literal> values = key == null ? null : possibleValues(key, condition);
        if (values == null) {
            return null;
        }
        List<@Nullable Object> wanted = new ArrayList<>(values.size());
        for (Literal value : values) {
            wanted.add(value.value());
        }
        return keysAmong(scan.table(), wanted);
    }

    /** Selects the rows that have one of some values in a table's key column. NULL is selected only among symbols. */
    public static KeyFilter keysAmong(Table table, Collection<? extends @Nullable Object> values) {
        int column = table.schema().keyColumn();
        boolean isSymbol = table.schema().columns().get(column).type().isText();
        long[] codes = new long[values.size()];
        int count = 0;
        for (Object value : values) {
            if (value instanceof Long number) {
                codes[count++] = number;
            } else if (isSymbol && table.symbols(column).find((String) value) != SymbolTable.ABSENT) {
                codes[count++] = table.symbols(column).find((String) value);
            }
        }
        return KeyFilter.among(column, codes, count);
    }

    /** A set that holds the column's value in every row which passes, or {@code null} if it may be anything. */
    public static @Nullable Set<Literal> possibleValues(Variable column, Expr condition) {
        return switch (condition) {
            case Expr.In in when isValueOf(column, in.value()) -> new HashSet<>(in.candidates());
            case Expr.Call call
            when call.name().equals("=")
                    && isValueOf(column, call.arguments().getFirst())
                    && call.arguments().get(1) instanceof Literal literal
                    && literal.type().form() == column.type().form() -> Set.of(literal);
            case Expr.Call call
            when call.name().equals("is_null")
                    && isValueOf(column, call.arguments().getFirst())
                    && column.type().isText() -> Set.of(Literal.NULL);
            case Expr.And and -> {
                Set<Literal> fewest = null;
                for (Expr term : and.terms()) {
                    Set<Literal> values = possibleValues(column, term);
                    fewest = values != null && (fewest == null || values.size() < fewest.size()) ? values : fewest;
                }
                yield fewest;
            }
            case Expr.Or or -> {
                Set<Literal> all = new HashSet<>();
                for (Expr term : or.terms()) {
                    Set<Literal> values = possibleValues(column, term);
                    if (values == null) {
                        yield null;
                    }
                    all.addAll(values);
                }
                yield all;
            }
            default -> null;
        };
    }

    /** A cast between SYMBOL and STRING changes no value. */
    private static boolean isValueOf(Variable column, Expr expr) {
        return expr == column
                || (expr instanceof Expr.Call cast
                        && cast.name().equals("cast")
                        && cast.arguments().getFirst() == column
                        && cast.type().isText()
                        && column.type().isText());
    }
}
