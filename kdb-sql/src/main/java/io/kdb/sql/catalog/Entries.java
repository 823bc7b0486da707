package io.kdb.sql.catalog;

import io.kdb.sql.function.ArrayValue;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a system table, filled in by column name. What is left out is NULL, or zero where NULL is not allowed. */
final class Entries {
    private final List<Attribute> columns;
    private final Map<String, Integer> positions = new HashMap<>();
    private final @Nullable Object[] blank;
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    Entries(List<Attribute> columns) {
        this.columns = columns;
        blank = new Object[columns.size()];
        for (int i = 0; i < blank.length; i++) {
            positions.put(columns.get(i).name(), i);
            blank[i] = columns.get(i).notNull() ? zero(columns.get(i).type()) : null;
        }
    }

    /** Starts the next row. */
    Entries add() {
        rows.add(blank.clone());
        return this;
    }

    Entries set(String column, @Nullable Object value) {
        rows.getLast()[Objects.requireNonNull(positions.get(column), column)] = boxed(value);
        return this;
    }

    /** Gives several columns one value. */
    Entries setAll(@Nullable Object value, String... names) {
        Stream.of(names).forEach(name -> set(name, value));
        return this;
    }

    BatchCursor cursor() {
        BatchBuilder builder =
                new BatchBuilder(columns.stream().map(Attribute::type).toList());
        rows.forEach(builder::appendRow);
        return builder.build().cursor();
    }

    /** An {@code int2vector} or an {@code oidvector}. */
    static ArrayValue vector(List<Integer> numbers) {
        return ArrayValue.vector(numbers.stream().map(Long::valueOf).toList());
    }

    private static @Nullable Object boxed(@Nullable Object value) {
        return switch (value) {
            case Boolean truth -> truth ? 1L : 0L;
            case Integer number -> (long) number;
            case Character letter -> letter.toString();
            case List<?> list -> ArrayValue.of(list.stream().map(Entries::boxed).toList());
            case null, default -> value;
        };
    }

    private static Object zero(DataType type) {
        return switch (type.form()) {
            case LONG -> (Object) 0L;
            case DOUBLE -> (Object) 0.0;
            case TEXT -> "";
            case OBJECT -> vector(List.of());
        };
    }
}
