package io.kdb.sql.file;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.TableSchema;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The stretch of time and the symbols that a file has rows for. */
final class Coverage {
    /** The surest comes first: beside a symbol, an instrument is often a kind of contract. */
    private static final List<String> SYMBOL_NAMES = List.of(
            "symbol",
            "sym",
            "ticker",
            "pair",
            "symbol_id",
            "instrument_id",
            "security_id",
            "isin",
            "cusip",
            "instrument");

    private final TableSchema schema;
    private final List<Integer> symbolColumns;
    private final Set<List<@Nullable Object>> symbols = new HashSet<>();
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;

    Coverage(Mapping mapping) {
        schema = mapping.schema();
        if (!schema.isTimeSeries()) {
            throw Faults.inOptions("--replace goes by time, and table '" + schema.name() + "' has no time column");
        }
        symbolColumns = symbolColumns(schema);
        requireGiven(mapping, schema.timeColumn());
        symbolColumns.forEach(column -> requireGiven(mapping, column));
    }

    void add(Batch rows) {
        Vector times = rows.column(schema.timeColumn());
        Batch named =
                rows.project(symbolColumns.stream().mapToInt(Integer::intValue).toArray());
        for (int row = 0; row < rows.size(); row++) {
            first = Math.min(first, times.getLong(row));
            last = Math.max(last, times.getLong(row));
            symbols.add(named.values(row));
        }
    }

    /** Deletes the table's rows within it, and says what was done. */
    String clear(ImportTarget target) {
        if (first > last) {
            return "nothing is replaced, as the file has no rows";
        }
        long deleted = target.delete(first, last, symbolColumns, symbols::contains);
        String names = symbolColumns.stream().map(this::nameOf).collect(Collectors.joining(" and "));
        return String.format(
                Locale.ROOT,
                "replaces %,d %s from %s to %s%s",
                deleted,
                deleted == 1 ? "row" : "rows",
                Instant.EPOCH.plusNanos(first),
                Instant.EPOCH.plusNanos(last),
                names.isEmpty() ? "" : " with the file's " + names + " values");
    }

    /** The column that is named as the symbol. Without one, any text or the clustering key may be it, so all count. */
    private static List<Integer> symbolColumns(TableSchema schema) {
        TableConstraints constraints = TableConstraints.of(schema);
        for (String name : SYMBOL_NAMES) {
            int column = schema.indexOf(name);
            if (column != TableSchema.NO_COLUMN && !constraints.isGenerated(column)) {
                return List.of(column);
            }
        }
        return IntStream.range(0, schema.columns().size())
                .filter(column -> column == schema.keyColumn()
                        || schema.types().get(column).isText())
                .filter(column -> !constraints.isGenerated(column))
                .boxed()
                .toList();
    }

    private void requireGiven(Mapping mapping, int column) {
        if (!mapping.isGiven(column)) {
            throw Faults.inOptions("--replace needs the column '" + nameOf(column) + "' in the file or from --set");
        }
    }

    private String nameOf(int column) {
        return schema.columns().get(column).name();
    }
}
