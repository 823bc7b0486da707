package io.kdb.sql.subquery;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.eval.ValueSet;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of an uncorrelated {@code IN (SELECT ...)}. */
final class Members implements Operation {
    /** Up to this many become a list of constants, which scans prune on but every part hashes for itself. */
    private static final int LONGEST_LIST = 10_000;

    private final ValueSet values;
    private final List<Literal> list = new ArrayList<>();
    private @Nullable SqlException failure;

    Members(Plan plan, Host host) {
        DataType type = plan.outputs().getFirst().type();
        values = new ValueSet(type);
        long held = 0;
        try (BatchCursor rows = host.open(plan)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                FlatVector column = batch.column(0).flat(batch.size());
                values.addAll(column, batch.size());
                for (int row = 0; row < batch.size() && list.size() <= LONGEST_LIST; row++) {
                    list.add(new Literal(column.get(row), type));
                }
                host.hold(values.bytes() - held);
                held = values.bytes();
            }
        } catch (SqlException e) {
            failure = e;
        }
    }

    Expr test(Expr value) {
        if (failure != null || list.size() > LONGEST_LIST) {
            return new Expr.Call(this, List.of(value), DataType.BOOLEAN);
        }
        return list.isEmpty() ? Literal.FALSE : new Expr.In(value, list);
    }

    @Override
    public String name() {
        return "in_subquery";
    }

    @Override
    public Kernel newKernel(Expr.Call call) {
        SqlException thrown = failure;
        if (thrown == null) {
            return values.newKernel();
        }
        return (_, _) -> {
            throw thrown;
        };
    }
}
