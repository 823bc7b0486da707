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
 */
public record Aggregation(String name, DataType type, List<DataType> stateTypes, Supplier<Accumulator> accumulators) {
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
