package io.kdb.sql.session;

import io.kdb.sql.catalog.Activity;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.function.Casts;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.syntax.Statement;
import io.kdb.store.column.DataType;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code queries()}, CANCEL QUERY and the slow-query log. An admin has all statements in reach, others their own. */
final class RunningQueries {
    private static final Logger SLOW = LoggerFactory.getLogger("io.kdb.slow");

    private RunningQueries() {}

    static Plan plan(SqlSession asker) {
        return new Listing()
                .column("id", DataType.LONG)
                .column("user_name", DataType.STRING)
                .column("application_name", DataType.STRING)
                .column("started", DataType.TIMESTAMP)
                .column("elapsed_ms", DataType.DOUBLE)
                .column("rows_read", DataType.LONG)
                .column("query", DataType.STRING)
                .plan(
                        "queries()",
                        listing -> inReach(asker)
                                .forEach(execution -> listing.row(
                                        execution.id(),
                                        execution.session().caller().name(),
                                        execution.options().get(Setting.APPLICATION_NAME),
                                        execution.functions().nowNanos(),
                                        execution.elapsedNanos() / 1e6,
                                        execution.query().rowsRead(),
                                        execution.text())));
    }

    static List<Activity> activities(SqlSession asker) {
        return inReach(asker)
                .map(execution -> new Activity(
                        execution.session().id(),
                        execution.session().caller().name(),
                        execution.options().get(Setting.APPLICATION_NAME),
                        execution.functions().nowNanos(),
                        execution.text(),
                        execution::cancel))
                .toList();
    }

    static Reply cancel(Statement.CancelQuery cancel, Execution execution) {
        Object id = Evaluators.constant(id(cancel, execution)).value();
        Execution target = inReach(execution.session())
                .filter(running -> Long.valueOf(running.id()).equals(id))
                .findAny()
                .orElseThrow(() -> new SqlException(
                        SqlState.UNDEFINED_OBJECT,
                        "query " + id + " is not running, or is another user's; see queries()"));
        target.cancel();
        return execution.message("query " + id + " cancelled");
    }

    static Expr id(Statement.CancelQuery cancel, Execution execution) {
        Expr id = execution.bind(binder -> binder.constant(cancel.id()));
        if (Subquery.occursIn(id)) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, cancel.id().at(), "CANCEL QUERY takes an id, not a subquery");
        }
        return Casts.implicit(id, DataType.LONG, execution.functions());
    }

    static void logIfSlow(Execution ended, @Nullable Duration threshold) {
        Duration elapsed = Duration.ofNanos(ended.elapsedNanos());
        if (threshold != null && elapsed.compareTo(threshold) >= 0) {
            SLOW.warn(
                    "slow query {} by {}: {} ms, {} row(s) read: {}",
                    ended.id(),
                    ended.session().caller().name(),
                    elapsed.toMillis(),
                    ended.query().rowsRead(),
                    ended.text().replaceAll("[\\s\\p{Cntrl}]+", " "));
        }
    }

    private static Stream<Execution> inReach(SqlSession asker) {
        boolean seesAll = asker.isAdmin();
        return asker.engine().running().stream()
                .filter(execution -> seesAll || execution.session().caller().equals(asker.caller()))
                .sorted(Comparator.comparingLong(Execution::id));
    }
}
