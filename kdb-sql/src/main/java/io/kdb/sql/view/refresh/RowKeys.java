package io.kdb.sql.view.refresh;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.view.definition.ViewShape;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The keys of the rows of a batch.
 *
 * @param keys the distinct ones
 * @param numbers for each row, the place of its key among those
 */
record RowKeys(List<Literal> keys, int[] numbers) {
    static RowKeys of(Batch rows, int column, ViewShape.Key key) {
        int[] numbers = new int[rows.size()];
        if (rows.size() == 0 || !key.exists()) {
            return new RowKeys(rows.size() == 0 ? List.of() : List.of(Literal.NULL), numbers);
        }
        Grouper grouper = new Grouper(List.of(key.type()), 1);
        BatchCursor values = rows.project(new int[] {column}).cursor();
        int done = 0;
        for (Batch batch = values.next(); batch != null; batch = values.next()) {
            System.arraycopy(grouper.group(batch.columns(), batch.size()).groups(), 0, numbers, done, batch.size());
            done += batch.size();
        }
        int[] someRow = new int[grouper.size()];
        for (int row = 0; row < numbers.length; row++) {
            someRow[numbers[row]] = row;
        }
        return new RowKeys(
                Arrays.stream(someRow)
                        .mapToObj(row -> key.of(rows, column, row))
                        .toList(),
                numbers);
    }

    Literal ofRow(int row) {
        return keys.get(numbers[row]);
    }

    /** How many rows each key has. */
    Map<Literal, Integer> counts() {
        int[] counts = new int[keys.size()];
        for (int number : numbers) {
            counts[number]++;
        }
        return IntStream.range(0, counts.length).boxed().collect(Collectors.toMap(keys::get, key -> counts[key]));
    }
}
