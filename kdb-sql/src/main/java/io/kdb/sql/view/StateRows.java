package io.kdb.sql.view;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.aggregate.StateText;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of a view's aggregate states as a table holds them: each in a type that can be stored, then the bucket's start. */
final class StateRows {
    private final List<DataType> types;
    private final int timeGroup;
    private final int groupColumns;

    /** For each column after the group's, an accumulator of its aggregate and its value in a group without rows. */
    private final List<Accumulator> owners = new ArrayList<>();

    private final List<@Nullable Object> emptyState = new ArrayList<>();

    StateRows(BucketQuery query) {
        types = query.stateTypes();
        timeGroup = query.shape().timeGroup();
        for (Aggregation aggregation : query.aggregations()) {
            Accumulator accumulator = aggregation.accumulators().get();
            accumulator.resize(1);
            for (Vector state : accumulator.state(1)) {
                owners.add(accumulator);
                emptyState.add(state.get(0));
            }
        }
        groupColumns = types.size() - owners.size();
    }

    static List<DataType> storedTypes(BucketQuery query) {
        Stream<DataType> states = query.stateTypes().stream()
                .map(type ->
                        isStoredAsText(type) ? DataType.STRING : type.equals(DataType.DATE) ? DataType.LONG : type);
        return Stream.concat(states, Stream.of(DataType.TIMESTAMP)).toList();
    }

    /** A state that is too large for one value goes on in further rows of its group, whose other states are empty. */
    void encode(Batch states, Consumer<Batch> stored) {
        Vector[] columns = Arrays.copyOf(states.columns(), types.size() + 1);
        columns[types.size()] = bucketStarts(states);
        Batch rows = new Batch(states.size(), columns);
        // From the left, so that a further row finds its group's columns encoded.
        for (int column = 0; column < types.size(); column++) {
            if (isStoredAsText(types.get(column))) {
                columns[column] = encode(rows, column, stored);
            }
        }
        stored.accept(rows);
    }

    Batch decode(Batch stored) {
        Vector[] columns = Arrays.copyOf(stored.columns(), types.size());
        for (int column = 0; column < types.size(); column++) {
            if (isStoredAsText(types.get(column))) {
                @Nullable Object[] values = new Object[stored.size()];
                for (int row = 0; row < stored.size(); row++) {
                    if (columns[column].get(row) instanceof String text) {
                        values[row] = column < groupColumns
                                ? StateText.readValue(text)
                                : StateText.read(text, owners.get(column - groupColumns));
                    }
                }
                columns[column] = new ObjectVector(values);
            }
        }
        return new Batch(stored.size(), columns);
    }

    private Vector encode(Batch rows, int column, Consumer<Batch> furtherRows) {
        @Nullable Object[] firstPieces = new Object[rows.size()];
        for (int row = 0; row < rows.size(); row++) {
            Object state = rows.column(column).get(row);
            if (state != null) {
                List<String> pieces = StateText.write(state);
                firstPieces[row] = pieces.getFirst();
                for (String piece : pieces.subList(1, pieces.size())) {
                    furtherRows.accept(furtherRow(rows, row, column, piece));
                }
            }
        }
        return new ObjectVector(firstPieces);
    }

    private Batch furtherRow(Batch rows, int row, int column, String piece) {
        Vector[] columns = rows.slice(row, 1, VectorBuffer.forColumns(rows.columns().length))
                .columns();
        for (int i = groupColumns; i < types.size(); i++) {
            columns[i] = isStoredAsText(types.get(i))
                    ? new ConstantVector(DataType.STRING, i == column ? piece : null)
                    : new ConstantVector(types.get(i), emptyState.get(i - groupColumns));
        }
        return new Batch(1, columns);
    }

    Vector bucketStarts(Batch states) {
        long unit = types.get(timeGroup).equals(DataType.DATE) ? Nanos.DAY : 1;
        long[] buckets = states.column(timeGroup).longs(states.size()).values();
        return new LongVector(Arrays.stream(buckets, 0, states.size())
                .map(bucket -> Math.multiplyExact(bucket, unit))
                .toArray());
    }

    private static boolean isStoredAsText(DataType type) {
        return type.equals(DataType.INTERVAL) || type.equals(DataType.NULL);
    }
}
