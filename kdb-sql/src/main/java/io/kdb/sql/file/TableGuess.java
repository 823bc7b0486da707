package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.ClockColumn;
import io.kdb.sql.file.cell.ColumnGuess;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The table that a file seems to need: the file's columns, and then the constant ones.
 *
 * @param guesses by the table's column, the types that the user did not state; NULL for one that has shown no value
 */
record TableGuess(String name, List<ColumnSchema> columns, int time, int key, Map<Integer, DataType> guesses) {
    static TableGuess of(Survey survey, LoadOptions options) {
        if (survey.rows() == 0 && survey.heading().types().isEmpty()) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT, "the file has no rows, so there are no types to guess a table from");
        }
        Map<Integer, DataType> stated = statedTypes(survey.names(), options);
        TreeMap<Integer, DataType> types = new TreeMap<>();
        for (int i = 0; i < survey.names().size(); i++) {
            types.put(i, stated.containsKey(i) ? stated.get(i) : guess(survey, i));
        }
        int time = options.timeColumn() == null ? -1 : find(survey.names(), options.timeColumn());
        for (int date = 0; date < survey.heading().width(); date++) {
            if (survey.guesses().clockOf(date) instanceof ClockColumn(int clock, int _)
                    && DataType.TIMESTAMP.equals(types.get(date))
                    && (clock == time || !stated.containsKey(clock))) {
                types.remove(Math.max(date, clock));
                types.put(Math.min(date, clock), DataType.TIMESTAMP);
                time = time == date || time == clock ? Math.min(date, clock) : time;
            }
        }
        time = time < 0 ? findTime(survey, types, stated) : time;
        Map<Integer, DataType> guesses = new HashMap<>();
        List<ColumnSchema> columns = new ArrayList<>();
        types.forEach((i, type) -> {
            if (!stated.containsKey(i)) {
                guesses.put(columns.size(), type);
            }
            DataType stored = type.equals(DataType.NULL) ? DataType.STRING : type;
            columns.add(new ColumnSchema(columns.size(), survey.names().get(i), stored));
        });
        int timeColumn = time < 0 ? -1 : types.headMap(time).size();
        return new TableGuess(options.table(), columns, timeColumn, findKey(survey, columns), guesses);
    }

    TableSchema schema(Timeline timeline) {
        Partitioning partitioning = time < 0 ? Partitioning.NONE : timeline.partitioning();
        return new TableSchema(name, columns, time, key, partitioning, Map.of());
    }

    static String describe(TableSchema schema) {
        List<String> columns = schema.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
        String kind = schema.isTimeSeries()
                ? "TIMESERIES(" + schema.columns().get(schema.timeColumn()).name() + ") PARTITION BY "
                        + schema.partitioning()
                : "with no time column";
        return "table " + schema.name() + " (" + String.join(", ", columns) + ") " + kind;
    }

    private static DataType guess(Survey survey, int column) {
        if (survey.heading().types().get(column) instanceof DataType declared) {
            return declared;
        }
        ColumnGuess cells = survey.guesses().get(column);
        boolean mayGetValues = !survey.complete() && column < survey.heading().width();
        return mayGetValues && !cells.hasValues() && !cells.isInstrument() ? DataType.NULL : cells.type();
    }

    /**
     * The first column of times. Failing that, one that is named as a time and nearly is one is made the time column, so
     * that the load stops at what is wrong with it.
     */
    private static int findTime(Survey survey, Map<Integer, DataType> types, Map<Integer, DataType> stated) {
        Heading heading = survey.heading();
        int time = Stream.concat(
                        heading.timeCandidates().stream(),
                        types.keySet().stream().filter(i -> i >= heading.width()))
                .filter(i -> DataType.TIMESTAMP.equals(types.get(i)))
                .findFirst()
                .or(() -> types.keySet().stream()
                        .filter(i -> !stated.containsKey(i)
                                && survey.guesses().get(i).isDoubtfulTime())
                        .findFirst())
                .orElse(-1);
        types.replace(time, DataType.TIMESTAMP);
        return time;
    }

    private static int findKey(Survey survey, List<ColumnSchema> columns) {
        return columns.stream()
                .filter(column -> column.name().equals(survey.heading().key()))
                .filter(column ->
                        column.type().equals(DataType.SYMBOL) || column.type().isInteger())
                .map(columns::indexOf)
                .findFirst()
                .orElse(TableSchema.defaultKey(columns));
    }

    private static Map<Integer, DataType> statedTypes(List<String> names, LoadOptions options) {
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
}
