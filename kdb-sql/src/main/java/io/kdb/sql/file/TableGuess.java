package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.ColumnSurvey;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The table that a file seems to need: the file's columns, and then the constant ones.
 *
 * @param guesses by column, the types that the user did not state; NULL for a column that has shown no value
 */
record TableGuess(TableSchema schema, Map<Integer, DataType> guesses, List<String> remarks) {
    /** Fewer rows than this make a partition that costs more to open than to read. */
    private static final double LEAST_PARTITION_ROWS = 10_000;

    private static final double DAYS_PER_MONTH = 30;
    private static final Set<String> INSTRUMENT_NAMES = Set.of("symbol", "sym", "ticker", "instrument", "pair");

    /** A guess that a later value proves wrong can be taken again only if the source is {@code repeatable}. */
    static TableGuess of(Layout layout, Survey survey, CsvOptions options, boolean repeatable) {
        if (survey.rows() == 0) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT, "the file has no rows, so there are no types to guess a table from");
        }
        List<String> names = new ArrayList<>(layout.names());
        List<ColumnSurvey> surveys = new ArrayList<>(survey.columns());
        options.constants().forEach((name, value) -> {
            names.add(ColumnNames.normalize(name));
            surveys.add(new ColumnSurvey(layout.notation()));
            surveys.getLast().add(Cells.of(value), 0);
        });
        Map<Integer, DataType> stated = statedTypes(names, options);
        Map<Integer, DataType> guesses = new HashMap<>();
        List<ColumnSchema> columns = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            ColumnSurvey cells = surveys.get(i);
            DataType type = stated.get(i);
            if (type == null) {
                type = guess(name, cells, survey.complete() || i >= layout.width(), repeatable);
                guesses.put(i, type);
                if (!isInstrument(name)) {
                    cells.remarks().forEach(remark -> remarks.add("column '" + name + "' " + remark));
                }
            }
            columns.add(new ColumnSchema(i, name, type.equals(DataType.NULL) ? DataType.STRING : type));
        }
        int time = options.timeColumn() == null
                ? columns.stream().map(ColumnSchema::type).toList().indexOf(DataType.TIMESTAMP)
                : find(names, options.timeColumn());
        Partitioning partitioning = time < 0 ? Partitioning.NONE : partitioning(surveys.get(time));
        TableSchema schema = new TableSchema(
                options.table(), columns, time, TableSchema.defaultKey(columns), partitioning, Map.of());
        remarks.addFirst(describe(schema));
        return new TableGuess(schema, guesses, remarks);
    }

    private static String describe(TableSchema schema) {
        List<String> columns = schema.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
        String kind = schema.isTimeSeries()
                ? "TIMESERIES(" + schema.columns().get(schema.timeColumn()).name() + ") PARTITION BY "
                        + schema.partitioning()
                : "with no time column";
        return "table " + schema.name() + " (" + String.join(", ", columns) + ") " + kind;
    }

    private static DataType guess(String name, ColumnSurvey cells, boolean complete, boolean repeatable) {
        if (isInstrument(name)) {
            // In Tokyo, Seoul and Shanghai tickers are all digits.
            return DataType.SYMBOL;
        }
        if (!complete && !cells.hasValues()) {
            return repeatable ? DataType.NULL : DataType.STRING;
        }
        return cells.type();
    }

    private static boolean isInstrument(String name) {
        return INSTRUMENT_NAMES.contains(name);
    }

    private static Map<Integer, DataType> statedTypes(List<String> names, CsvOptions options) {
        Map<Integer, DataType> types = new HashMap<>();
        options.types().forEach((name, type) -> types.put(find(names, name), type));
        if (options.timeColumn() != null) {
            DataType other = types.put(find(names, options.timeColumn()), DataType.TIMESTAMP);
            if (other != null && !other.equals(DataType.TIMESTAMP)) {
                throw Faults.inOptions("the time column '" + options.timeColumn() + "' cannot have the type " + other);
            }
        }
        return types;
    }

    private static int find(List<String> names, String name) {
        int index = ColumnNames.indexOf(names, name);
        if (index < 0) {
            throw new SqlException(
                    SqlState.UNDEFINED_COLUMN,
                    "unknown column '" + name + "' (the file has: " + String.join(" ", names) + ")");
        }
        return index;
    }

    private static Partitioning partitioning(ColumnSurvey times) {
        double rowsPerDay = times.timesPerDay();
        if (rowsPerDay >= LEAST_PARTITION_ROWS) {
            return Partitioning.DAY;
        }
        return rowsPerDay * DAYS_PER_MONTH >= LEAST_PARTITION_ROWS ? Partitioning.MONTH : Partitioning.YEAR;
    }
}
