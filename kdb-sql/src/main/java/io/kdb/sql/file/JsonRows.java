package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.BadCellException;
import io.kdb.sql.file.cell.CellReader;
import io.kdb.sql.file.cell.Cells;
import io.kdb.sql.file.cell.DateOrder;
import io.kdb.sql.file.cell.DecimalMark;
import io.kdb.sql.file.cell.Notation;
import io.kdb.sql.file.cell.TimeForm;
import io.kdb.sql.write.ColumnDefault;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuilder;
import io.kdb.store.schema.ColumnSchema;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One batch of JSON objects as rows of a table. Keys and values are read as an import reads them, except that nothing is
 * guessed from the other objects. A bad one is a {@link SqlException}, after which this is of no more use.
 */
public final class JsonRows {
    private final TargetColumns table;
    private final TableConstraints constraints;
    private final TimeForm.@Nullable Unit unit;
    private final List<String> names;
    private final Map<String, Integer> columnsByKey = new HashMap<>();
    private final Map<String, Boolean> parentsByKey = new HashMap<>();
    private final Fields fields = new JsonFields();
    private final ByteArrayOutputStream texts = new ByteArrayOutputStream();
    private final int width;
    private final int[] bounds;
    private final boolean[] given;
    private int rows;
    private int keys;
    private @Nullable String unknownKey;

    /** {@code unit} is that of times that are numbers; without one, each has the unit that its size suggests. */
    public JsonRows(TargetColumns table, TimeForm.@Nullable Unit unit, int capacity) {
        this.table = table;
        this.unit = unit;
        constraints = TableConstraints.of(table.schema());
        names = table.schema().columns().stream().map(ColumnSchema::name).toList();
        width = names.size();
        bounds = new int[2 * width * capacity];
        given = new boolean[width * capacity];
    }

    /** As in a file, keys may be left over or columns may be, but both at once is likely a typo. */
    public void add(byte[] object) {
        keys = 0;
        unknownKey = null;
        try {
            fields.read(object, 0, object.length, (key, text, _) -> put(key, text));
        } catch (SqlException e) {
            throw new SqlException(e.state(), "the record " + e.reason()).causedBy(e);
        }
        if (keys == 0) {
            throw new SqlException(SqlState.BAD_COPY_FILE_FORMAT, "the record is not a JSON object with keys");
        }
        if (unknownKey != null && !givesEveryColumn()) {
            throw Mapping.unknownColumn(unknownKey, table.schema(), "");
        }
        rows++;
    }

    /** The rows, with defaults for missing keys and for a time that is null. */
    public Batch toBatch(IntFunction<SymbolTable> symbolsOfColumn, IntToLongFunction nowOfRow) {
        Cells cells = new Cells(texts.toByteArray(), bounds, new long[rows], width, rows);
        Vector[] columns = new Vector[width];
        for (int column = 0; column < width; column++) {
            columns[column] = completed(column, read(cells, column, symbolsOfColumn), nowOfRow);
        }
        return new Batch(rows, columns);
    }

    private void put(String key, @Nullable String text) {
        keys++;
        int column = columnsByKey.computeIfAbsent(key, _ -> ColumnNames.indexOf(names, key));
        if (column < 0) {
            if (unknownKey == null && (text != null || !isParentOfColumn(key))) {
                unknownKey = key;
            }
            return;
        }
        int cell = rows * width + column;
        if (given[cell]) {
            throw new SqlException(SqlState.BAD_COPY_FILE_FORMAT, "gives column '" + names.get(column) + "' twice");
        }
        given[cell] = true;
        if (text != null && !constraints.isGenerated(column)) {
            bounds[2 * cell] = texts.size() + 1;
            texts.writeBytes(Cells.quote(text).getBytes(UTF_8));
            bounds[2 * cell + 1] = texts.size();
        }
    }

    /** Whether an object under the key could fill a column, as one under {@code bid} fills {@code bid_px}. */
    private boolean isParentOfColumn(String key) {
        return parentsByKey.computeIfAbsent(key, _ -> {
            String prefix = ColumnNames.normalize(key) + "_";
            return names.stream().map(ColumnNames::normalize).anyMatch(name -> name.startsWith(prefix));
        });
    }

    private boolean givesEveryColumn() {
        return IntStream.range(0, width)
                .allMatch(column -> given[rows * width + column] || constraints.isGenerated(column));
    }

    private Vector read(Cells cells, int column, IntFunction<SymbolTable> symbolsOfColumn) {
        Notation notation = new Notation(
                new Notation.Numbers(DecimalMark.POINT, "", false),
                new Notation.Times(table.functions().zone(), new TimeForm.Written(), DateOrder.UNKNOWN));
        DataType type = table.get(column).type();
        CellReader reader = type.equals(DataType.TIMESTAMP)
                ? CellReader.ofLoneTimes(notation, unit)
                : CellReader.of(type, notation, () -> symbolsOfColumn.apply(column));
        try {
            return reader.read(cells, column);
        } catch (BadCellException e) {
            String value = Faults.quote(cells.text(e.row(), column));
            throw new SqlException(
                            SqlState.BAD_COPY_FILE_FORMAT,
                            "column '" + names.get(column) + "': " + value + " " + e.getMessage())
                    .causedBy(e);
        }
    }

    private Vector completed(int column, Vector values, IntToLongFunction nowOfRow) {
        ColumnDefault fallback = new ColumnDefault(table, column);
        boolean isTime = column == table.schema().timeColumn();
        int[] missing = IntStream.range(0, fallback.isNull() ? 0 : rows)
                .filter(row -> isTime ? values.isNull(row) : !given[row * width + column])
                .toArray();
        if (missing.length == 0) {
            return values;
        }
        Vector defaults = fallback.read(missing.length, i -> nowOfRow.applyAsLong(missing[i]));
        VectorBuilder merged = VectorBuilder.of(table.get(column).type());
        int next = 0;
        for (int row = 0; row < rows; row++) {
            merged.appendValue(next < missing.length && missing[next] == row ? defaults.get(next++) : values.get(row));
        }
        return merged.build();
    }
}
