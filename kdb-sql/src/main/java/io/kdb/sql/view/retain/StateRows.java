package io.kdb.sql.view.retain;

import io.kdb.sql.aggregate.Accumulator;
import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.aggregate.StateText;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of aggregate states as a table holds them: each in a type that can be stored, then the bucket's start if the groups
 * have one.
 */
public final class StateRows {
    private static final String COLUMN = "state";

    private final List<DataType> types;
    private final List<Aggregation> aggregations;
    private final int timeGroup;
    private final int groupColumns;

    /** For each column after the group's, an accumulator of its aggregate and its value in a group without rows. */
    private final List<Accumulator> owners = new ArrayList<>();

    private final List<@Nullable Object> emptyState = new ArrayList<>();

    /**
     * @param types of the group's keys, then of the state of each aggregate
     * @param timeGroup the key that is a bucket of time, or {@link TableSchema#NO_COLUMN}
     */
    public StateRows(List<DataType> types, List<Aggregation> aggregations, int timeGroup) {
        this.types = types;
        this.aggregations = aggregations;
        this.timeGroup = timeGroup;
        for (Aggregation aggregation : aggregations) {
            Accumulator accumulator = aggregation.accumulators().get();
            accumulator.resize(1);
            for (Vector state : accumulator.state(1)) {
                owners.add(accumulator);
                emptyState.add(state.get(0));
            }
        }
        groupColumns = types.size() - owners.size();
    }

    static boolean canStore(DataType type) {
        return type.kind() != DataType.Kind.RECORD && type.kind() != DataType.Kind.OBJECT_ID;
    }

    /** The layout of a new table of such rows. */
    public TableSchema schema(int keyGroup, Partitioning partitioning) {
        List<ColumnSchema> columns = new ArrayList<>();
        storedTypes().forEach(type -> columns.add(new ColumnSchema(columns.size(), COLUMN + columns.size(), type)));
        int time = hasTime() ? types.size() : TableSchema.NO_COLUMN;
        return new TableSchema(TableSchema.UNNAMED, columns, time, keyGroup, partitioning, Map.of());
    }

    /** Refuses a table that holds other states. */
    public void check(TableSchema stored) {
        if (!stored.columns().getFirst().name().equals(COLUMN + 0)
                || !stored.types().equals(storedTypes())) {
            throw Retained.otherLayout();
        }
    }

    /** A state that is too large for one value goes on in further rows of its group, whose other states are empty. */
    public void encode(Batch states, Consumer<Batch> stored) {
        Vector[] columns = Arrays.copyOf(states.columns(), storedTypes().size());
        if (hasTime()) {
            columns[types.size()] = bucketStarts(states);
        }
        Batch rows = new Batch(states.size(), columns);
        // From the left, so that a further row finds its group's columns encoded.
        for (int column = 0; column < types.size(); column++) {
            if (isStoredAsText(types.get(column))) {
                columns[column] = encode(rows, column, stored);
            }
        }
        stored.accept(rows);
    }

    public Batch decode(Batch stored) {
        Vector[] columns = new Vector[types.size()];
        Arrays.setAll(columns, column -> decode(column, stored.column(column), stored.size()));
        return new Batch(stored.size(), columns);
    }

    /** One column of states, computed from the stored one. */
    Expr decoded(int column, Variable stored) {
        DataType type = types.get(column);
        return stored.type().equals(type) ? stored : new Expr.Call(new Decoding(this, column), List.of(stored), type);
    }

    private record Decoding(StateRows layout, int column) implements Operation {
        @Override
        public String name() {
            return "retained";
        }

        @Override
        public Kernel newKernel(Expr.Call call) {
            StateRows own = new StateRows(layout.types, layout.aggregations, layout.timeGroup);
            return (arguments, size) -> own.decode(column, arguments[0], size);
        }
    }

    private Vector decode(int column, Vector stored, int size) {
        if (!isStoredAsText(types.get(column))) {
            return stored;
        }
        @Nullable Object[] values = new Object[size];
        for (int row = 0; row < size; row++) {
            if (stored.get(row) instanceof String text) {
                values[row] = column < groupColumns
                        ? StateText.readValue(text)
                        : StateText.read(text, owners.get(column - groupColumns));
            }
        }
        return new ObjectVector(values);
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

    public Vector bucketStarts(Batch states) {
        long unit = types.get(timeGroup).equals(DataType.DATE) ? Nanos.DAY : 1;
        long[] buckets = states.column(timeGroup).longs(states.size()).values();
        return new LongVector(Arrays.stream(buckets, 0, states.size())
                .map(bucket -> Math.multiplyExact(bucket, unit))
                .toArray());
    }

    private boolean hasTime() {
        return timeGroup != TableSchema.NO_COLUMN;
    }

    private List<DataType> storedTypes() {
        Stream<DataType> states = types.stream()
                .map(type ->
                        isStoredAsText(type) ? DataType.STRING : type.equals(DataType.DATE) ? DataType.LONG : type);
        return Stream.concat(states, hasTime() ? Stream.of(DataType.TIMESTAMP) : Stream.empty())
                .toList();
    }

    private static boolean isStoredAsText(DataType type) {
        return type.equals(DataType.INTERVAL) || type.equals(DataType.NULL) || type.kind() == DataType.Kind.ARRAY;
    }
}
