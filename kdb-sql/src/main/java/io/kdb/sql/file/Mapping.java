package io.kdb.sql.file;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.BadCellException;
import io.kdb.sql.file.cell.CellReader;
import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.ClockColumn;
import io.kdb.sql.file.cell.Notation;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where each column of a table gets its values.
 *
 * @param feeds one for each of the table's columns
 * @param guesses by the table's column, the types that were only guessed
 * @param omitted the columns that neither the file nor the options have values for
 */
record Mapping(
        TableSchema schema,
        Survey survey,
        List<Feed> feeds,
        Map<Integer, DataType> guesses,
        List<Integer> omitted,
        List<String> remarks) {
    sealed interface Feed {}

    /** One of the file's columns, and for a date perhaps another with its time of day. */
    record FromFile(int column, @Nullable ClockColumn clock) implements Feed {}

    record Constant(Vector value) implements Feed {}

    /** Matches by name. Columns may be left over in the file or in the table, but both at once is likely a typo. */
    static Mapping of(TableSchema schema, Survey survey, LoadOptions options, Map<Integer, DataType> guesses) {
        List<String> names = namesOf(schema);
        Map<Integer, Feed> found = new TreeMap<>();
        List<String> unused = matchFile(schema, survey, found);
        List<String> remarks = describe(schema, survey, found, guesses);
        int column = survey.heading().width();
        for (Map.Entry<String, String> constant : options.constants().entrySet()) {
            int target = ColumnNames.indexOf(names, constant.getKey());
            if (target < 0) {
                throw unknownColumn(constant.getKey(), schema, "");
            }
            Notation notation = survey.guesses().get(column++).notation();
            put(found, schema, target, constant(schema, target, constant.getValue(), notation));
        }
        if (!unused.isEmpty()
                && (found.size() < names.size()
                        || unused.size() == survey.heading().width())) {
            throw unknownColumn(unused.getFirst(), schema, "; --columns gives the file's columns other names");
        }
        unused.forEach(name -> remarks.add("column '" + name + "' is left out, because the table has none so named"));
        List<Integer> omitted = new ArrayList<>();
        return new Mapping(schema, survey, completed(schema, found, omitted, remarks), guesses, omitted, remarks);
    }

    /** A new reader for a column that comes from the file. */
    CellReader reader(int target, Supplier<SymbolTable> symbols) {
        FromFile feed = (FromFile) feeds.get(target);
        Notation notation = survey.guesses().get(feed.column()).notation();
        if (feed.clock() != null) {
            return CellReader.ofDates(notation, feed.clock());
        }
        return guesses.get(target) instanceof DataType guess
                ? CellReader.ofGuess(guess, notation, symbols)
                : CellReader.of(schema.columns().get(target).type(), notation, symbols);
    }

    /** Whether the file or the options have a column's values. */
    boolean isGiven(int target) {
        return !omitted.contains(target) && !TableConstraints.of(schema).isGenerated(target);
    }

    /** Adds the feeds from the file, and returns the names of its columns that the table has no place for. */
    private static List<String> matchFile(TableSchema schema, Survey survey, Map<Integer, Feed> found) {
        List<String> names = survey.heading().names();
        List<String> ofTable = namesOf(schema);
        int[] targets = names.stream()
                .mapToInt(name -> ColumnNames.indexOf(ofTable, name))
                .toArray();
        Set<Integer> joined = new HashSet<>();
        for (int date = 0; date < targets.length; date++) {
            // A date and a time of day become one where the table has a TIMESTAMP for either and nothing for the other.
            if (survey.guesses().clockOf(date) instanceof ClockColumn clock
                    && (targets[date] < 0) != (targets[clock.column()] < 0)) {
                int target = Math.max(targets[date], targets[clock.column()]);
                if (schema.columns().get(target).type().equals(DataType.TIMESTAMP)) {
                    put(found, schema, target, new FromFile(date, clock));
                    joined.addAll(List.of(date, clock.column()));
                }
            }
        }
        List<String> unused = new ArrayList<>();
        for (int i = 0; i < targets.length; i++) {
            if (targets[i] >= 0 && !joined.contains(i)) {
                put(found, schema, targets[i], new FromFile(i, null));
            } else if (!joined.contains(i)) {
                unused.add(names.get(i));
            }
        }
        return unused;
    }

    /** How the file's columns are read, with one line for those that are read alike. */
    private static List<String> describe(
            TableSchema schema, Survey survey, Map<Integer, Feed> found, Map<Integer, DataType> guesses) {
        Map<String, List<String>> columnsByRemark = new LinkedHashMap<>();
        found.forEach((target, each) -> {
            FromFile feed = (FromFile) each;
            List<String> remarks = new ArrayList<>(survey.guesses()
                    .get(feed.column())
                    .remarks(schema.columns().get(target).type(), guesses.containsKey(target)));
            if (feed.clock() instanceof ClockColumn(int clock, int digits)) {
                String form = digits == 0 ? "" : " as " + "hhmmss".substring(0, digits);
                remarks.add("joined with the time of day in '" + survey.names().get(clock) + "'" + form);
            }
            remarks.forEach(remark -> columnsByRemark
                    .computeIfAbsent(remark, _ -> new ArrayList<>())
                    .add("'" + survey.names().get(feed.column()) + "'"));
        });
        List<String> lines = new ArrayList<>();
        columnsByRemark.forEach((remark, columns) ->
                lines.add((columns.size() == 1 ? "column " : "columns ") + String.join(", ", columns) + ": " + remark));
        return lines;
    }

    private static List<Feed> completed(
            TableSchema schema, Map<Integer, Feed> found, List<Integer> omitted, List<String> remarks) {
        TableConstraints constraints = TableConstraints.of(schema);
        List<Feed> feeds = new ArrayList<>();
        for (int i = 0; i < schema.columns().size(); i++) {
            String name = schema.columns().get(i).name();
            if (constraints.isGenerated(i)) {
                if (found.remove(i) != null) {
                    remarks.add("column '" + name + "' is generated, so the values given for it are left out");
                }
            } else if (!found.containsKey(i)) {
                if (i == schema.timeColumn() && !constraints.fills(i)) {
                    throw Faults.inOptions("the file lacks the time column '" + name + "'; --set gives it a value");
                }
                omitted.add(i);
                remarks.add("column '" + name + "' is not in the file, so it "
                        + (constraints.fills(i) ? "takes its default" : "is NULL"));
            }
            feeds.add(found.getOrDefault(
                    i, new Constant(new ConstantVector(schema.columns().get(i).type(), null))));
        }
        return feeds;
    }

    /** The options may repeat the types and the time column of a table that exists, but not change them. */
    static void requireNoChange(TableSchema schema, LoadOptions options) {
        List<String> names = namesOf(schema);
        options.types().forEach((name, type) -> {
            int index = ColumnNames.indexOf(names, name);
            if (index < 0 || !schema.columns().get(index).type().equals(type)) {
                throw Faults.inOptions(
                        "table '" + schema.name() + "' exists, and has no column '" + name + "' of type " + type);
            }
        });
        String time = options.timeColumn();
        if (time != null && (!schema.isTimeSeries() || ColumnNames.indexOf(names, time) != schema.timeColumn())) {
            throw Faults.inOptions("table '" + schema.name() + "' exists, and '" + time + "' is not its time column");
        }
    }

    private static List<String> namesOf(TableSchema schema) {
        return schema.columns().stream().map(ColumnSchema::name).toList();
    }

    private static void put(Map<Integer, Feed> feeds, TableSchema schema, int target, Feed feed) {
        if (feeds.put(target, feed) != null) {
            throw new SqlException(
                    SqlState.DUPLICATE_COLUMN,
                    "column '" + schema.columns().get(target).name() + "' is given twice, by the file or by --set");
        }
    }

    private static Constant constant(TableSchema schema, int target, String text, Notation notation) {
        ColumnSchema column = schema.columns().get(target);
        try {
            Object value = CellReader.of(column.type(), notation, SymbolTable::new)
                    .read(Cells.of(text), 0)
                    .get(0);
            if (value == null && target == schema.timeColumn()) {
                throw new BadCellException(0, 0, ChunkParser.MISSING_TIME);
            }
            return new Constant(new ConstantVector(column.type(), value));
        } catch (BadCellException e) {
            throw Faults.inOptions("--set " + column.name() + ": " + Faults.quote(text) + " " + e.getMessage());
        }
    }

    static SqlException unknownColumn(String name, TableSchema schema, String hint) {
        List<String> names = namesOf(schema);
        return new SqlException(
                SqlState.UNDEFINED_COLUMN,
                "unknown column '" + name + "' (table '" + schema.name() + "' has: " + String.join(" ", names) + ")"
                        + hint);
    }
}
