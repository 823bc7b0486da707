package io.kdb.sql.file.parquet;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.file.source.Part;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** One reading of some columns, file after file. A batch ends where any of its pages does, which bounds the memory. */
final class Scan {
    private static final int MOST_CELLS = 1 << 18;
    private static final Vector NULLS = new ConstantVector(DataType.NULL, null);

    /** A wanted column that the file at hand has in its pages. */
    private record Paged(int column, Field field) {}

    private final List<String> names;
    private final List<Integer> wanted;
    private final Predicate<StoredRows> visitor;
    private final Meaning[] meanings;
    private final Vector[] values;
    private final List<Paged> paged = new ArrayList<>();
    private final Map<Integer, Annotations.Range> ranges = new HashMap<>();
    private long rowsBefore;
    private long rowsOfFile;
    private long bytesBefore;

    Scan(List<String> names, List<Integer> wanted, Predicate<StoredRows> visitor) {
        this.names = names;
        this.wanted = wanted;
        this.visitor = visitor;
        meanings = new Meaning[names.size()];
        values = new Vector[names.size()];
    }

    /** Returns whether the visitor wants more. */
    boolean read(Part part, Map<String, @Nullable String> labels) throws IOException {
        try (Part.Bytes file = part.opener().open()) {
            Footer footer = open(part, file, labels);
            for (RowGroup group : footer.groups()) {
                List<ChunkReader> readers = new ArrayList<>();
                for (long left = group.getNum_rows(); left > 0; ) {
                    int rows = decode(part, file, group, readers, left);
                    left -= rows;
                    long first = rowsBefore + rowsOfFile + 1;
                    rowsOfFile += rows;
                    long bytes =
                            bytesBefore + (long) ((double) file.size() * (double) rowsOfFile / (double) footer.rows());
                    if (!visitor.test(new StoredRows(first, rows, meanings, values, bytes))) {
                        return false;
                    }
                }
            }
            rowsBefore += rowsOfFile;
            bytesBefore += file.size();
            return true;
        } finally {
            Allowance.current().hold(this, 0);
        }
    }

    /** Finds where the file has each wanted column: in its pages, in its footer, in its folders' names or nowhere. */
    private Footer open(Part part, Part.Bytes file, Map<String, @Nullable String> labels) throws IOException {
        try {
            Footer footer = Footer.of(file);
            Map<String, Field> fields = new HashMap<>();
            footer.fields().forEach(field -> fields.put(field.name(), field));
            Arrays.fill(meanings, Meaning.Plain.NOTHING);
            Arrays.fill(values, NULLS);
            paged.clear();
            ranges.clear();
            rowsOfFile = 0;
            for (int column : wanted) {
                String name = names.get(column);
                if (fields.get(name) instanceof Field field) {
                    addPaged(column, field);
                } else if (labels.get(name) instanceof String label) {
                    meanings[column] = Meaning.Text.USUAL;
                    values[column] = new ConstantVector(DataType.STRING, label);
                } else {
                    footer.annotations().ranges().stream()
                            .filter(range -> range.name().equals(name))
                            .forEach(range -> ranges.put(column, range));
                }
            }
            ranges.keySet().forEach(column -> meanings[column] = Meaning.Plain.LONG);
            return footer;
        } catch (SqlException e) {
            throw Dataset.within(part, e);
        }
    }

    private void addPaged(int column, Field field) {
        Meaning meaning = field.meaning();
        if (meaning == null) {
            throw field.refusal();
        }
        meanings[column] = meaning;
        if (!meaning.equals(Meaning.Plain.NOTHING)) {
            paged.add(new Paged(column, field));
        }
    }

    /** Fills {@link #values} with the group's next rows, and returns how many. */
    private int decode(Part part, Part.Bytes file, RowGroup group, List<ChunkReader> readers, long left)
            throws IOException {
        int rows = (int) Math.min(left, Math.clamp(MOST_CELLS / Math.max(1, names.size()), 1, Batch.MAX_ROWS));
        for (int i = 0; i < paged.size(); i++) {
            Paged each = paged.get(i);
            if (i == readers.size()) {
                readers.add(guarded(part, each, () -> {
                    Pages pages = new Pages(file, Footer.chunkOf(group, each.field()));
                    return new ChunkReader(each.field(), meanings[each.column()], pages, group.getNum_rows());
                }));
            }
            rows = Math.min(rows, guarded(part, each, readers.get(i)::rowsReady));
        }
        Allowance.current()
                .hold(this, readers.stream().mapToLong(ChunkReader::bytes).sum());
        int count = rows;
        for (int i = 0; i < paged.size(); i++) {
            ChunkReader reader = readers.get(i);
            values[paged.get(i).column()] = guarded(part, paged.get(i), () -> reader.read(count));
        }
        ranges.forEach((column, range) ->
                values[column] = new LongVector(LongStream.range(rowsOfFile, rowsOfFile + count)
                        .map(row -> range.start() + row * range.step())
                        .toArray()));
        return rows;
    }

    private <T> T guarded(Part part, Paged column, Damage.Decoding<T> decoding) throws IOException {
        try {
            return Damage.guard("a page", decoding);
        } catch (SqlException e) {
            throw Dataset.within(
                    part, e.within("column '" + column.field().name() + "', from row " + (rowsOfFile + 1)));
        }
    }
}
