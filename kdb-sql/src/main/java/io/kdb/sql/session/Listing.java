package io.kdb.sql.session;

import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small result that is made by hand: first its columns, then its rows. */
final class Listing {
    private final List<String> names = new ArrayList<>();
    private final List<DataType> types = new ArrayList<>();
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    Listing column(String name, DataType type) {
        names.add(name);
        types.add(type);
        return this;
    }

    /** Adds one row, boxed as each column's {@link DataType.Form} says. */
    Listing row(@Nullable Object... values) {
        rows.add(values);
        return this;
    }

    Reply reply(Execution execution) {
        BatchBuilder builder = new BatchBuilder(types);
        rows.forEach(builder::appendRow);
        return execution.rows(names, types, builder.build().cursor());
    }
}
