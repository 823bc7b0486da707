package io.kdb.sql.session;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
        return execution.rows(names, types, cursor());
    }

    /** A table function with these columns, whose rows {@code fill} adds each time that they are read. */
    Plan plan(String description, Consumer<Listing> fill) {
        List<Variable> outputs = new ArrayList<>();
        names.forEach(name -> outputs.add(new Variable(name, types.get(outputs.size()))));
        return new Plan.Rows(description, outputs, () -> {
            Listing filled = new Listing();
            outputs.forEach(output -> filled.column(output.name(), output.type()));
            fill.accept(filled);
            return filled.cursor();
        });
    }

    private BatchCursor cursor() {
        BatchBuilder builder = new BatchBuilder(types);
        rows.forEach(builder::appendRow);
        return builder.build().cursor();
    }
}
