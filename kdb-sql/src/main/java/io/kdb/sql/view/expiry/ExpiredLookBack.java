package io.kdb.sql.view.expiry;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.MovingWindows;
import io.kdb.sql.view.definition.Reach;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewShape;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.window.Frame;
import io.kdb.sql.window.WindowCall;
import io.kdb.sql.window.WindowOperation;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.List;

/** What a view's moving windows still need of its {@link RetainedStates} from before the horizon of its own TTL. */
final class ExpiredLookBack {
    private ExpiredLookBack() {}

    /**
     * The rows of the retained table before a horizon that later rows can reach: those in the span before it, and each
     * key's last few buckets. Retained rows never change, so no later write can bring an earlier one into reach.
     */
    static Plan rows(Table retained, BucketQuery query, MovingWindows windows, long horizon) {
        Reach reach = windows.history();
        Plan expired = new Region(Long.MIN_VALUE, horizon - 1, null).rowsOf(retained, TableSchema.NO_COLUMN);
        List<Variable> columns = expired.outputs().subList(0, expired.outputs().size() - 1);
        if (reach.rows() > 0 && query.hasHaving()) {
            // A change can make any number of groups fail HAVING, and then the windows reach past them.
            return new Plan.Project(expired, Assignment.identity(columns));
        }
        ViewShape.Key key = query.shape().key();
        Variable time = columns.getLast();
        Variable age = new Variable("age", DataType.LONG);
        Plan ranked = new Plan.Window(
                expired,
                key.exists() ? List.of(columns.get(key.groupIndex())) : List.of(),
                List.of(new SortKey(time, true, false)),
                List.of(),
                List.of(new WindowCall(
                        age, WindowOperation.Ranking.DENSE_RANK, List.of(), Literal.TRUE, Frame.RUNNING)));
        Expr isInReach = new Expr.Or(List.of(
                Functions.call("<=", List.of(age, new Literal(reach.rows(), DataType.LONG)), ViewQuery.UTC),
                Functions.call(
                        ">=", List.of(time, new Literal(reach.before(horizon), DataType.TIMESTAMP)), ViewQuery.UTC)));
        return new Plan.Project(new Plan.Filter(ranked, isInReach), Assignment.identity(columns));
    }
}
