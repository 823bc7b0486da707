package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function for given argument types. Its state can be written as columns and merged in any grouping, which
 * is how parallel plans and views combine partial results.
 *
 * @param name tells it from every other aggregation with the same types
 * @param sliding a state that rows can leave again, where that serves a moving frame better than merging
 */
public record Aggregation(
        String name,
        DataType type,
        List<DataType> stateTypes,
        Supplier<Accumulator> accumulators,
        @Nullable Supplier<SlidingState> sliding) {
    public Aggregation(String name, DataType type, List<DataType> stateTypes, Supplier<Accumulator> accumulators) {
        this(name, type, stateTypes, accumulators, null);
    }

    /** Whether the state is an object that no SQL type describes, as those are that grow with their rows. */
    public boolean hasGrowingState() {
        return stateTypes.contains(DataType.NULL);
    }

    public Aggregation slidingBy(@Nullable Supplier<SlidingState> states) {
        return new Aggregation(name, type, stateTypes, accumulators, states);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Aggregation that
                && name.equals(that.name)
                && type.equals(that.type)
                && stateTypes.equals(that.stateTypes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, type, stateTypes);
    }
}
