package io.kdb.sql.view;

import io.kdb.sql.bind.BindContext;
import io.kdb.sql.bind.Binder;
import io.kdb.sql.bind.Catalog;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the queries of materialized views. They can name stored tables, and nothing that depends on a session. */
final class ViewBinding {
    private ViewBinding() {}

    static Binder binder(Snapshot snapshot) {
        return new Binder(new BindContext(new Tables(snapshot), ViewQuery.UTC, List.of()));
    }

    /** Casts the columns whose types occur only in expressions. */
    static Plan storable(Plan plan) {
        List<Assignment> columns = new ArrayList<>();
        for (Variable output : plan.outputs()) {
            DataType type = switch (output.type().kind()) {
                case DATE -> DataType.TIMESTAMP;
                case INTERVAL, ARRAY, RECORD, NULL -> DataType.STRING;
                default -> output.type();
            };
            columns.add(
                    type.equals(output.type())
                            ? new Assignment(output, output)
                            : new Assignment(
                                    new Variable(output.name(), type), Casts.explicit(output, type, ViewQuery.UTC)));
        }
        return Assignment.targets(columns).equals(plan.outputs()) ? plan : new Plan.Project(plan, columns);
    }

    private record Tables(Snapshot snapshot) implements Catalog {
        @Override
        public @Nullable Table table(String name) {
            return snapshot.table(name);
        }

        @Override
        public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
            return null;
        }
    }
}
