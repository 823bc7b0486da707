package io.kdb.sql.file.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.file.cell.Cells;
import io.kdb.store.column.Vector;
import java.io.ByteArrayOutputStream;
import java.util.Collection;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows as a file stores them, valid until the scan goes on. A column that was not asked for is NULL.
 *
 * @param first the number of the first, counted from 1 through all files
 * @param bytesRead about how much of the files lies before their end
 */
public record StoredRows(long first, int size, Meaning[] meanings, Vector[] values, long bytesRead) {
    public @Nullable String text(int row, int column) {
        return values[column].get(row) instanceof Object stored ? meanings[column].text(stored) : null;
    }

    public long[] numbers() {
        return LongStream.range(first, first + size).toArray();
    }

    /** The rows as a text file would have them, in which all but some columns are empty. */
    public Cells cells(Collection<Integer> columns) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int[] bounds = new int[2 * size * values.length];
        for (int column : columns) {
            for (int row = 0; row < size; row++) {
                if (text(row, column) instanceof String text) {
                    int cell = 2 * (row * values.length + column);
                    bounds[cell] = bytes.size() + 1;
                    bytes.writeBytes(Cells.quote(text).getBytes(UTF_8));
                    bounds[cell + 1] = bytes.size();
                }
            }
        }
        return new Cells(bytes.toByteArray(), bounds, numbers(), values.length, size);
    }

    /** A row as a line of CSV. */
    public String line(int row) {
        return IntStream.range(0, values.length)
                .mapToObj(column -> text(row, column) instanceof String text ? Cells.quote(text) + '"' : "")
                .collect(Collectors.joining(","));
    }
}
