package io.kdb.sql.columnar.parquet;

import io.kdb.sql.function.ArrayValue;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A column as Parquet takes it apart. There is a cell for each row, or for each element of a row's array. A cell's
 * definition level says how much of it is not NULL, and its repetition level is 0 if it starts a row.
 *
 * <pre>
 * rows         NULL  {}  {7,NULL}
 * definition   0     1   3  2
 * repetition   0     0   0  1
 * values                 7
 * </pre>
 *
 * @param present the definition level of a cell that has a value
 * @param repetitions absent unless the column is an array
 */
record Cells(int[] definitions, int present, int @Nullable [] repetitions, FlatVector values, int valueCount) {
    private static final int EMPTY_ARRAY = 1;
    private static final int NULL_ELEMENT = 2;
    private static final int ELEMENT = 3;

    static Cells of(DataType type, FlatVector column, int rows) {
        return type.isArray() ? ofArrays(type.element(), column, rows) : ofScalars(column, rows);
    }

    int count() {
        return definitions.length;
    }

    /** The first cell from the given one on that starts a row, or the number of cells. */
    int rowStartFrom(int cell) {
        int start = Math.min(cell, count());
        while (repetitions != null && start < count() && repetitions[start] != 0) {
            start++;
        }
        return start;
    }

    int valuesBetween(int from, int to) {
        return valueCount == count()
                ? to - from
                : (int) Arrays.stream(definitions, from, to)
                        .filter(level -> level == present)
                        .count();
    }

    void writeLevels(int from, int to, PageBytes page) {
        if (repetitions != null) {
            page.putLevels(repetitions, from, to, 1);
        }
        page.putLevels(definitions, from, to, present);
    }

    private static Cells ofScalars(FlatVector column, int rows) {
        int[] definitions = new int[rows];
        Arrays.fill(definitions, 1);
        int count = rows;
        if (!column.isFreeOfNulls()) {
            for (int row = 0; row < rows; row++) {
                if (column.isNull(row)) {
                    definitions[row] = 0;
                    count--;
                }
            }
        }
        if (count == rows) {
            return new Cells(definitions, 1, null, column, count);
        }
        int[] filled =
                IntStream.range(0, rows).filter(row -> definitions[row] == 1).toArray();
        return new Cells(definitions, 1, null, column.gather(filled, count, new VectorBuffer()), count);
    }

    private static Cells ofArrays(DataType elementType, FlatVector column, int rows) {
        IntArrayList definitions = new IntArrayList();
        IntArrayList repetitions = new IntArrayList();
        VectorBuilder values = VectorBuilder.of(elementType);
        for (int row = 0; row < rows; row++) {
            ArrayValue array = (ArrayValue) column.get(row);
            if (array == null || array.size() == 0) {
                definitions.addInt(array == null ? 0 : EMPTY_ARRAY);
                repetitions.addInt(0);
                continue;
            }
            for (int i = 0; i < array.size(); i++) {
                Object element = array.elements().get(i);
                definitions.addInt(element == null ? NULL_ELEMENT : ELEMENT);
                repetitions.addInt(Math.min(i, 1));
                if (element != null) {
                    values.appendValue(element);
                }
            }
        }
        return new Cells(definitions.toIntArray(), ELEMENT, repetitions.toIntArray(), values.build(), values.size());
    }
}
