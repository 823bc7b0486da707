package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.Kernels;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.TextVector;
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
    /** Longer runs of texts become strings at once, so that they are not held twice. */
    private static final int MOST_TEXT_BYTES = 1 << 20;

    private static final PackedVector.Meaning[] SCALES = IntStream.rangeClosed(0, Encoding.MAX_DOUBLE_SCALE)
            .mapToObj(scale -> new PackedVector.Meaning.Scaled(Encoding.powerOfTen(scale)))
            .toArray(PackedVector.Meaning[]::new);

    private final DataType type;
    private final PackedVector.Meaning integerMeaning;
    private final ConstantVector allNull;
    private Vector initialValues;
    private byte[] bytes = {};
    private final VectorBuffer decoded = new VectorBuffer();
    private final VectorBuffer gathered = new VectorBuffer();
    private @Nullable BlockHeader lastHeader;
    private @Nullable StoredColumn lastColumn;
    private int lastBlock;

    /** A decoder for a column of a type, which has a dictionary if it is SYMBOL. */
    ColumnDecoder(DataType type, @Nullable SymbolTable symbols, @Nullable Object initial) {
        this.type = type;
        integerMeaning = symbols == null ? PackedVector.Meaning.INTEGERS : new PackedVector.Meaning.Codes(symbols);
        allNull = new ConstantVector(type, null);
        initialValues = new ConstantVector(type, initial);
    }

    /** A block's header. The last one is kept, since a block is often tested and then read, or read run by run. */
    BlockHeader header(StoredColumn column, int block) {
        BlockHeader header = lastHeader;
        if (header == null || block != lastBlock || column != lastColumn) {
            header = column.header(block);
            lastHeader = header;
            lastBlock = block;
            lastColumn = column;
        }
        return header;
    }

    /** The {@code count} rows of a block from its row {@code first} on. A column that a segment lacks has its initial value. */
    Vector read(@Nullable StoredColumn column, int block, int first, int count) {
        if (column == null) {
            return initialValues();
        }
        BlockHeader header = header(column, block);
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
                long[] ends = packed.longs(count).values();
                checkEnds(column, header, start, ends, count);
                yield encoding == Encoding.TEXT && ends[count - 1] - start <= MOST_TEXT_BYTES
                        ? TextVector.of(
                                readBytes(file, header, start, ends[count - 1]), start, ends, nulls, count, decoded)
                        : readObjects(file, header, start, ends, count, nulls);
            }
        };
    }

    /** Some rows, in rising order, of a vector that {@link #read} made. */
    Vector gather(Vector vector, int[] rows, int count) {
        return vector.select(rows, count, gathered);
    }

    /** Rows from all over a segment, each given by its block and its row within that. */
    Vector readScattered(@Nullable StoredColumn column, int[] blocks, int[] rows, int count) {
        if (column == null) {
            return initialValues();
        }
        if (integerMeaning instanceof PackedVector.Meaning.Codes(SymbolTable symbols)) {
            long[] integers = integersAt(column, headersOf(column, blocks, count), rows);
            int[] codes = gathered.codes(count);
            for (int i = 0; i < count; i++) {
                codes[i] = (int) integers[i];
            }
            return new SymbolVector(codes, symbols);
        }
        if (type.form() == DataType.Form.LONG || type.form() == DataType.Form.DOUBLE) {
            return readScatteredNumbers(column, headersOf(column, blocks, count), rows);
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

    private static BlockHeader[] headersOf(StoredColumn column, int[] blocks, int count) {
        BlockHeader[] headers = new BlockHeader[count];
        for (int i = 0; i < count; i++) {
            headers[i] = i > 0 && blocks[i] == blocks[i - 1] ? headers[i - 1] : column.header(blocks[i]);
        }
        return headers;
    }

    /** Each load is likely to miss the cache. In a loop that does nothing else, the misses overlap. */
    private long[] integersAt(StoredColumn column, BlockHeader[] headers, int[] rows) {
        MemorySegment file = column.file();
        long[] integers = gathered.longs(headers.length);
        for (int i = 0; i < headers.length; i++) {
            integers[i] = headers[i].packing().valueAt(file, headers[i].position(), rows[i]);
        }
        return integers;
    }

    private Vector readScatteredNumbers(StoredColumn column, BlockHeader[] headers, int[] rows) {
        long[] integers = integersAt(column, headers, rows);
        boolean[] nulls = gathered.nulls(headers.length);
        boolean anyNull = false;
        for (int i = 0; i < headers.length; i++) {
            BlockHeader header = headers[i];
            nulls[i] = header.nulls() > 0
                    && (header.isAllNull() || isMarkedNull(column.file(), header.nullMarksPosition(), rows[i]));
            anyNull |= nulls[i];
        }
        if (type.form() == DataType.Form.LONG) {
            return new LongVector(integers, anyNull ? nulls : null);
        }
        double[] doubles = gathered.doubles(headers.length);
        for (int i = 0; i < headers.length; i++) {
            doubles[i] = headers[i].encoding() == Encoding.RAW_DOUBLES
                    ? Values.fromOrderedBits(integers[i])
                    : (double) integers[i] / Encoding.powerOfTen(headers[i].scale());
        }
        return new DoubleVector(doubles, anyNull ? nulls : null);
    }

    /** Each row's bytes must follow the last one's, within the block. Only a text may have none. */
    private static void checkEnds(StoredColumn column, BlockHeader header, long start, long[] ends, int count) {
        int leastBytes = header.encoding() == Encoding.TEXT ? 0 : 1;
        long signs = start
                | (ends[0] - start - leastBytes)
                | ends[0]
                | (header.packing().max() - ends[count - 1]);
        for (int i = 1; i < count; i++) {
            signs |= ends[i] | (ends[i] - ends[i - 1] - leastBytes);
        }
        if (signs < 0) {
            throw column.damaged("the values of a block overlap");
        }
    }

    private static boolean isMarkedNull(MemorySegment file, long marksPosition, int row) {
        return ((file.get(ValueLayout.JAVA_BYTE, marksPosition + (row >>> 3)) >> (row & 7)) & 1) != 0;
    }

    private boolean[] readNullMarks(MemorySegment file, BlockHeader header, int first, int count) {
        boolean[] nulls = decoded.nulls(count);
        long position = header.nullMarksPosition();
        for (int i = 0; i < count; i++) {
            nulls[i] = isMarkedNull(file, position, first + i);
        }
        return nulls;
    }

    private double[] toDoubles(long[] bits, int count) {
        double[] doubles = decoded.doubles(count);
        Kernels.best().arrays().fromOrdered(bits, 0, count, doubles);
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
        for (int i = 0; i < count; i++) {
            long start = i == 0 ? firstStart : ends[i - 1];
            values[i] = nulls != null && nulls[i]
                    ? null
                    : toObject(readBytes(file, header, start, ends[i]), (int) (ends[i] - start), header);
        }
        return new ObjectVector(values);
    }

    /** The array may be longer, and is used again. */
    private byte[] readBytes(MemorySegment file, BlockHeader header, long start, long end) {
        int length = (int) (end - start);
        bytes = bytes.length < length ? new byte[length + length / 4] : bytes;
        MemorySegment.copy(file, ValueLayout.JAVA_BYTE, header.bytesPosition() + start, bytes, 0, length);
        return bytes;
    }

    private static Object toObject(byte[] bytes, int length, BlockHeader header) {
        return header.encoding() == Encoding.TEXT
                ? new String(bytes, 0, length, StandardCharsets.UTF_8)
                : new BigDecimal(new BigInteger(bytes, 0, length), header.scale());
    }
}
