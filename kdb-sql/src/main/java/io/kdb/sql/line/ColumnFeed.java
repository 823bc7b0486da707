package io.kdb.sql.line;

import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.write.ColumnDefault;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Makes one column of a table from the tags and fields that have its name, and from its default where there is none. */
final class ColumnFeed {
    /** Past this a float no longer tells one integer from the next. */
    private static final double EXACT_INTEGERS = 0x1p53;

    private final TargetColumns table;
    private final int column;
    private final DataType type;
    private final @Nullable SymbolTable symbols;
    private final ColumnDefault fallback;
    private final List<LineColumn> sources = new ArrayList<>();
    private final VectorBuffer buffer = new VectorBuffer();

    /** {@code symbols} is the dictionary of a SYMBOL column. */
    ColumnFeed(TargetColumns table, int column, @Nullable SymbolTable symbols) {
        this.table = table;
        this.column = column;
        this.symbols = symbols;
        type = table.get(column).type();
        fallback = new ColumnDefault(table, column);
    }

    void add(LineColumn source) {
        table.requireSettable(column, null);
        if (!source.kind().fits(type)) {
            throw mismatch(source.kind().phrase());
        }
        sources.add(source);
    }

    /** The first rows of a block, valid until the next call. */
    Vector read(int block, int size, @Nullable IntToLongFunction nowOfRow) {
        if (sources.isEmpty()) {
            return fallback(size, nowOfRow);
        }
        FlatVector given = sources.size() == 1 ? sources.getFirst().block(block) : null;
        Vector direct = given == null || !(fallback.isNull() || isFull(given, size)) ? null : directly(given, size);
        return direct == null ? rowByRow(block, size, nowOfRow) : direct;
    }

    private static boolean isFull(FlatVector given, int size) {
        int row = given.isFreeOfNulls() ? size : 0;
        while (row < size && !given.isNull(row)) {
            row++;
        }
        return row == size;
    }

    /** The usual cases, with no boxing. Null for the others, and where a value may not fit. */
    private @Nullable Vector directly(FlatVector given, int size) {
        return switch (given) {
            case SymbolVector tags when symbols != null -> recode(tags, size, symbols);
            case LongVector integers when type.equals(DataType.DOUBLE) -> toDoubles(integers, size);
            case LongVector integers when type.isInteger() -> inRange(integers, size);
            case DoubleVector floats when type.isInteger() -> toIntegers(floats, size);
            default -> sources.getFirst().kind().type().form() == type.form() ? given : null;
        };
    }

    private Vector recode(SymbolVector tags, int size, SymbolTable into) {
        int[] codes = buffer.codes(size);
        sources.getFirst().tags().translate(tags.codes(), size, into, codes);
        return new SymbolVector(codes, into);
    }

    private Vector toDoubles(LongVector integers, int size) {
        double[] values = buffer.doubles(size);
        for (int row = 0; row < size; row++) {
            values[row] = (double) integers.values()[row];
        }
        return new DoubleVector(values, integers.nulls());
    }

    private @Nullable Vector toIntegers(DoubleVector floats, int size) {
        long[] values = buffer.longs(size);
        for (int row = 0; row < size; row++) {
            if (!isWhole(floats.values()[row])) {
                return null;
            }
            values[row] = (long) floats.values()[row];
        }
        return inRange(new LongVector(values, floats.nulls()), size);
    }

    private @Nullable Vector inRange(LongVector integers, int size) {
        if (type.equals(DataType.INT)) {
            for (int row = 0; row < size; row++) {
                if (integers.values()[row] != (int) integers.values()[row]) {
                    return null;
                }
            }
        }
        return integers;
    }

    private static boolean isWhole(double value) {
        return value == Math.rint(value) && Math.abs(value) < EXACT_INTEGERS;
    }

    private Vector rowByRow(int block, int size, @Nullable IntToLongFunction nowOfRow) {
        @Nullable Object[] values = new Object[size];
        for (LineColumn source : sources) {
            FlatVector given = source.block(block);
            for (int row = 0; given != null && row < size; row++) {
                if (given.get(row) instanceof Object value) {
                    if (values[row] != null) {
                        throw LineErrors.malformed(
                                "the line gives column '" + table.get(column).name() + "' twice");
                    }
                    values[row] = convert(value, source.kind());
                }
            }
        }
        Vector absent = fallback(size, nowOfRow);
        VectorBuilder merged = VectorBuilder.of(type);
        for (int row = 0; row < size; row++) {
            merged.appendValue(values[row] == null ? absent.get(row) : values[row]);
        }
        return merged.build();
    }

    private @Nullable Object convert(Object value, ValueKind kind) {
        if (value instanceof Double number && type.isInteger() && !isWhole(number)) {
            throw mismatch("the float " + number);
        }
        DataType given = kind == ValueKind.TAG ? DataType.STRING : kind.type();
        return table.convert(column, new Literal(value, given), null);
    }

    private Vector fallback(int size, @Nullable IntToLongFunction nowOfRow) {
        return nowOfRow == null ? fallback.read(size) : fallback.read(size, nowOfRow);
    }

    private SqlException mismatch(String given) {
        return new SqlException(
                SqlState.DATATYPE_MISMATCH,
                "column '%s' of table '%s' is %s and cannot take %s"
                        .formatted(table.get(column).name(), table.schema().name(), type, given));
    }
}
