package io.kdb.sql.file.parquet;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.file.parquet.Pages.Page;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.VectorBuffer;
import java.io.IOException;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Decodes the stored values of one column in one row group. It holds the dictionary and one page. */
@SuppressWarnings("NullAway") // See the package.
final class ChunkReader {
    /** About what an entry of a dictionary takes beside its bytes. */
    private static final int ENTRY_BYTES = 56;

    /** For the values of a batch. Through a dictionary, a small page can stand for many long ones. */
    private static final int BATCH_BYTES = 4 << 20;

    private final Field field;
    private final Meaning meaning;
    private final ColumnDescriptor column;
    private final Pages pages;
    private final VectorBuffer buffer = new VectorBuffer();
    private @Nullable FlatVector dictionary;
    private int entries;
    private long dictionaryBytes;
    private long unpagedRows;
    private int longestValue = 1;
    private @Nullable OpenPage page;

    ChunkReader(Field field, Meaning meaning, Pages pages, long rows) {
        this.field = field;
        this.meaning = meaning;
        this.pages = pages;
        unpagedRows = rows;
        Type type = field.element().getType();
        PrimitiveTypeName name =
                type == Type.BYTE_ARRAY ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(type.name());
        PrimitiveType primitive =
                new PrimitiveType(Repetition.OPTIONAL, name, field.element().getType_length(), field.name());
        column = new ColumnDescriptor(new String[] {field.name()}, primitive, 0, 1);
    }

    /** How many rows can be read without another page: at least one. The column must have rows left. */
    int rowsReady() throws IOException {
        while (page == null || page.rowsLeft == 0) {
            Page next = pages.next();
            switch (next.header().getType()) {
                case DICTIONARY_PAGE -> readDictionary(next);
                case DATA_PAGE, DATA_PAGE_V2 -> page = new OpenPage(next);
                case INDEX_PAGE -> {}
            }
        }
        return Math.clamp(BATCH_BYTES / longestValue, 1, page.rowsLeft);
    }

    /** The next rows, of those that are ready. They are valid until the next call. */
    FlatVector read(int rows) throws IOException {
        return Objects.requireNonNull(page).read(rows);
    }

    /** About how much of the heap it takes. */
    long bytes() {
        return dictionaryBytes + (page == null ? 0 : page.source.header().getUncompressed_page_size());
    }

    private void readDictionary(Page source) throws IOException {
        int size = source.header().getUncompressed_page_size();
        entries = source.header().getDictionary_page_header().getNum_values();
        if (dictionary != null || entries < 0 || entries > (long) Byte.SIZE * size) {
            throw Damage.of("a dictionary makes no sense");
        }
        dictionaryBytes = size + (long) ENTRY_BYTES * entries;
        Allowance.current().requireRoom(dictionaryBytes);
        ValuesReader values = Encoding.PLAIN.getValuesReader(column, ValuesType.VALUES);
        values.initFromPage(entries, source.values());
        dictionary = decode(values, entries, new boolean[entries], false, new VectorBuffer());
    }

    private FlatVector decode(ValuesReader values, int rows, boolean[] nulls, boolean anyNull, VectorBuffer into) {
        Type type = field.element().getType();
        return switch (type) {
            case BOOLEAN, INT32, INT64 -> {
                long[] out = into.longs(rows);
                for (int row = 0; row < rows; row++) {
                    out[row] = nulls[row] ? 0 : readInteger(values, type);
                }
                yield new LongVector(out, anyNull ? nulls : null);
            }
            case FLOAT, DOUBLE -> {
                double[] out = into.doubles(rows);
                for (int row = 0; row < rows; row++) {
                    out[row] = nulls[row] ? 0 : type == Type.FLOAT ? values.readFloat() : values.readDouble();
                }
                yield new DoubleVector(out, anyNull ? nulls : null);
            }
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                @Nullable Object[] out = into.objects(rows);
                for (int row = 0; row < rows; row++) {
                    out[row] = nulls[row] ? null : readObject(values);
                }
                yield new ObjectVector(out);
            }
        };
    }

    private Object readObject(ValuesReader values) {
        byte[] bytes = values.readBytes().getBytes();
        longestValue = Math.max(longestValue, bytes.length);
        return meaning.decode(bytes);
    }

    private static long readInteger(ValuesReader values, Type type) {
        if (type == Type.BOOLEAN) {
            return values.readBoolean() ? 1 : 0;
        }
        return type == Type.INT32 ? values.readInteger() : values.readLong();
    }

    /** A page of rows: a level for each that says whether it has a value, and then the values or their entries. */
    private final class OpenPage {
        private final Page source;
        private final int rowCount;
        private final Encoding encoding;
        private final IntSupplier levels;
        private int rowsLeft;

        // A page of NULLs may lack even the header of its encoding, so these start with the first value.
        private @Nullable ValuesReader values;
        private @Nullable Runs ids;

        OpenPage(Page source) throws IOException {
            this.source = source;
            PageHeader header = source.header();
            boolean second = header.isSetData_page_header_v2();
            rowCount = second
                    ? header.getData_page_header_v2().getNum_values()
                    : header.getData_page_header().getNum_values();
            encoding = named(
                    second
                            ? header.getData_page_header_v2().getEncoding()
                            : header.getData_page_header().getEncoding());
            if (rowCount < 0 || rowCount > unpagedRows) {
                throw Damage.of("a page has more rows than its row group");
            }
            unpagedRows -= rowCount;
            rowsLeft = rowCount;
            if (!field.isOptional()) {
                levels = () -> 1;
            } else if (second) {
                levels = new Runs(1, source.levels(), rowCount)::readInteger;
            } else {
                Encoding ofLevels = named(header.getData_page_header().getDefinition_level_encoding());
                levels = open(ofLevels, ValuesType.DEFINITION_LEVEL, source.levels())::readInteger;
            }
        }

        FlatVector read(int rows) throws IOException {
            rowsLeft -= rows;
            boolean[] nulls = buffer.nulls(rows);
            int present = 0;
            for (int row = 0; row < rows; row++) {
                nulls[row] = levels.getAsInt() == 0;
                present += nulls[row] ? 0 : 1;
            }
            if (present == 0) {
                return decode(Encoding.PLAIN.getValuesReader(column, ValuesType.VALUES), rows, nulls, true, buffer);
            }
            if (encoding.usesDictionary()) {
                return lookUp(rows, nulls, present < rows);
            }
            if (values == null) {
                values = open(encoding, ValuesType.VALUES, source.values());
            }
            return decode(values, rows, nulls, present < rows, buffer);
        }

        private ValuesReader open(Encoding stored, ValuesType kind, ByteBufferInputStream bytes) throws IOException {
            // This refuses an encoding that does not suit the type.
            ValuesReader reader = stored.getValuesReader(column, kind);
            if (stored == Encoding.RLE) {
                return Runs.ofCountedBits(bytes, rowCount);
            }
            Deltas.check(stored, bytes, rowCount);
            reader.initFromPage(rowCount, bytes);
            return reader;
        }

        private FlatVector lookUp(int rows, boolean[] nulls, boolean anyNull) throws IOException {
            if (ids == null) {
                ids = new Runs(source.values().read(), source.values(), rowCount);
            }
            int[] wanted = buffer.codes(rows);
            for (int row = 0; row < rows; row++) {
                wanted[row] = nulls[row] ? 0 : Objects.checkIndex(ids.readInteger(), entries);
            }
            FlatVector found = Objects.requireNonNull(dictionary)
                    .gather(wanted, rows, buffer)
                    .flat(rows);
            return anyNull ? withNulls(found, rows, nulls) : found;
        }

        private static FlatVector withNulls(FlatVector values, int rows, boolean[] nulls) {
            if (values instanceof ObjectVector objects) {
                for (int row = 0; row < rows; row++) {
                    objects.values()[row] = nulls[row] ? null : objects.get(row);
                }
                return objects;
            }
            return values instanceof LongVector longs
                    ? new LongVector(longs.values(), nulls)
                    : new DoubleVector(values.doubles(rows).values(), nulls);
        }

        private static Encoding named(org.apache.parquet.format.Encoding encoding) {
            return Encoding.valueOf(encoding.name());
        }
    }
}
