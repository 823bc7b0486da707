package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the vectors of one output column of a scan, from any segment. Each is valid until it makes the next. */
final class ColumnDecoder {
    private static final PackedVector.Meaning[] SCALES = IntStream.rangeClosed(0, Encoding.MAX_DOUBLE_SCALE)
            .mapToObj(scale -> new PackedVector.Meaning.Scaled(Encoding.powerOfTen(scale)))
            .toArray(PackedVector.Meaning[]::new);

    private final DataType type;
    private final PackedVector.Meaning integerMeaning;
    private final ConstantVector allNull;
    private Vector initialValues;
    private final VectorBuffer decoded = new VectorBuffer();
    private final VectorBuffer gathered = new VectorBuffer();

    /** A decoder for a column of a type, which has a dictionary if it is SYMBOL. */
    ColumnDecoder(DataType type, @Nullable SymbolTable symbols, @Nullable Object initial) {
        this.type = type;
        integerMeaning = symbols == null ? PackedVector.Meaning.INTEGERS : new PackedVector.Meaning.Codes(symbols);
        allNull = new ConstantVector(type, null);
        initialValues = new ConstantVector(type, initial);
    }

    /** The {@code count} rows of a block from its row {@code first} on. A column that a segment lacks has its initial value. */
    Vector read(@Nullable StoredColumn column, int block, int first, int count) {
        if (column == null) {
            return initialValues();
        }
        BlockHeader header = column.header(block);
        if (header.isAllNull()) {
            return allNull;
        }
        MemorySegment file = column.file();
        Encoding encoding = header.encoding();
        PackedVector.Meaning meaning = encoding == Encoding.SCALED_DOUBLES ? SCALES[header.scale()] : integerMeaning;
        PackedVector packed =
                new PackedVector(file, header.position(), header.packing(), meaning, first, count, decoded);
        boolean[] nulls = header.nulls() == 0 ? null : readNullMarks(file, header, first, count);
        return switch (encoding) {
            case CODES -> packed;
            case INTEGERS ->
                nulls == null ? packed : new LongVector(packed.longs(count).values(), nulls);
            case SCALED_DOUBLES ->
                nulls == null ? packed : new DoubleVector(packed.doubles(count).values(), nulls);
            case RAW_DOUBLES -> new DoubleVector(toDoubles(packed.longs(count).values(), count), nulls);
            case DECIMALS -> toDecimals(packed.longs(count).values(), count, header.scale(), nulls);
            case WIDE_DECIMALS, TEXT -> {
                long start = first == 0 ? 0 : header.packing().valueAt(file, header.position(), first - 1);
                yield readObjects(file, header, start, packed.longs(count).values(), count, nulls);
            }
        };
    }

    /** Some rows of a vector that {@link #read} made. */
    Vector gather(Vector vector, int[] rows, int count) {
        return vector.gather(rows, count, gathered);
    }

    /** Rows from all over a segment, each given by its block and its row within that. */
    Vector readScattered(@Nullable StoredColumn column, int[] blocks, int[] rows, int count) {
        if (column == null) {
            return initialValues();
        }
        if (integerMeaning instanceof PackedVector.Meaning.Codes(SymbolTable symbols)) {
            int[] codes = gathered.codes(count);
            for (int i = 0; i < count; i++) {
                codes[i] = (int) read(column, blocks[i], rows[i], 1).getLong(0);
            }
            return new SymbolVector(codes, symbols);
        }
        if (type.form() == DataType.Form.LONG || type.form() == DataType.Form.DOUBLE) {
            return readScatteredNumbers(column, blocks, rows, count);
        }
        @Nullable Object[] objects = gathered.objects(count);
        for (int i = 0; i < count; i++) {
            objects[i] = read(column, blocks[i], rows[i], 1).get(0);
        }
        return new ObjectVector(objects);
    }

    /** Symbols must be in the table's codes. Few scans get here, so that waits until one does. */
    private Vector initialValues() {
        if (integerMeaning instanceof PackedVector.Meaning.Codes(SymbolTable symbols)) {
            initialValues = symbols.encode(initialValues, Batch.MAX_ROWS, new VectorBuffer());
        }
        return initialValues;
    }

    private Vector readScatteredNumbers(StoredColumn column, int[] blocks, int[] rows, int count) {
        boolean isLong = type.form() == DataType.Form.LONG;
        long[] longs = gathered.longs(isLong ? count : 0);
        double[] doubles = gathered.doubles(isLong ? 0 : count);
        boolean[] nulls = gathered.nulls(count);
        boolean anyNull = false;
        for (int i = 0; i < count; i++) {
            Vector one = read(column, blocks[i], rows[i], 1);
            nulls[i] = one.isNull(0);
            if (nulls[i]) {
                anyNull = true;
            } else if (isLong) {
                longs[i] = one.getLong(0);
            } else {
                doubles[i] = one.getDouble(0);
            }
        }
        boolean[] marks = anyNull ? nulls : null;
        return isLong ? new LongVector(longs, marks) : new DoubleVector(doubles, marks);
    }

    private boolean[] readNullMarks(MemorySegment file, BlockHeader header, int first, int count) {
        boolean[] nulls = decoded.nulls(count);
        long position = header.nullMarksPosition();
        for (int i = 0; i < count; i++) {
            int row = first + i;
            nulls[i] = ((file.get(ValueLayout.JAVA_BYTE, position + (row >>> 3)) >> (row & 7)) & 1) != 0;
        }
        return nulls;
    }

    private double[] toDoubles(long[] bits, int count) {
        double[] doubles = decoded.doubles(count);
        for (int i = 0; i < count; i++) {
            doubles[i] = Values.fromOrderedBits(bits[i]);
        }
        return doubles;
    }

    private ObjectVector toDecimals(long[] digits, int count, int scale, boolean @Nullable [] nulls) {
        @Nullable Object[] values = decoded.objects(count);
        for (int i = 0; i < count; i++) {
            values[i] = nulls != null && nulls[i] ? null : BigDecimal.valueOf(digits[i], scale);
        }
        return new ObjectVector(values);
    }

    private ObjectVector readObjects(
            MemorySegment file,
            BlockHeader header,
            long firstStart,
            long[] ends,
            int count,
            boolean @Nullable [] nulls) {
        @Nullable Object[] values = decoded.objects(count);
        long position = header.bytesPosition();
        for (int i = 0; i < count; i++) {
            long start = i == 0 ? firstStart : ends[i - 1];
            byte[] bytes = new byte[(int) (ends[i] - start)];
            MemorySegment.copy(file, ValueLayout.JAVA_BYTE, position + start, bytes, 0, bytes.length);
            values[i] = nulls != null && nulls[i] ? null : toObject(bytes, header);
        }
        return new ObjectVector(values);
    }

    private static Object toObject(byte[] bytes, BlockHeader header) {
        return header.encoding() == Encoding.TEXT
                ? new String(bytes, StandardCharsets.UTF_8)
                : new BigDecimal(new BigInteger(bytes), header.scale());
    }
}
