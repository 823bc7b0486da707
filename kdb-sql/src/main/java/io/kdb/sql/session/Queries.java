package io.kdb.sql.session;

import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.exec.Profile;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.Explain;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.sql.view.Grains;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** SELECT and EXPLAIN. */
final class Queries {
    private Queries() {}

    static Reply select(Query query, @Nullable Description described, PlanSlot plans, Execution execution) {
        BoundQuery ready = plans.plan(query, described, execution);
        return execution.rows(ready.names(), Exprs.types(ready.plan().outputs()), execution.start(ready.plan()));
    }

    static Reply explain(Statement.Explain explain, Execution execution) {
        List<String> lines = new ArrayList<>();
        if (explain.target() instanceof WriteStatement write) {
            BoundWrite bound = execution.bind(binder -> WriteStatements.bind(write, binder, execution));
            lines.add(bound.action().title() + " " + bound.table().schema().name());
            describe(execution.optimize(bound.rows()), explain.analyze(), execution)
                    .forEach(line -> lines.add("  " + line));
            if (explain.analyze()) {
                lines.add("the rows were computed, and nothing was written");
            }
        } else if (explain.target() instanceof ViewStatement.CreateMaterializedView create) {
            lines.addAll(Grains.explain(create, execution.committed(), execution.query()));
        } else if (explain.target() instanceof ViewStatement.ReplaceMaterializedView replace) {
            lines.addAll(Grains.explain(replace.definition(), execution.committed(), execution.query()));
        } else {
            BoundQuery bound = execution.bind(binder -> binder.bind((Query) explain.target()));
            lines.addAll(describe(ReadPlans.optimize(bound.plan(), execution), explain.analyze(), execution));
        }
        Listing listing = planListing();
        lines.forEach(listing::row);
        return listing.reply(execution);
    }

    static Listing planListing() {
        return new Listing().column("plan", DataType.STRING);
    }

    private static List<String> describe(Plan plan, boolean analyze, Execution execution) {
        if (!analyze) {
            return Explain.lines(plan);
        }
        Profile profile = execution.query().profile(plan);
        long startNanos = System.nanoTime();
        long rows = 0;
        try (BatchCursor cursor = execution.engine().executor().run(plan, execution.query())) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                rows += batch.size();
            }
        }
        double millis = (System.nanoTime() - startNanos) / 1e6;
        List<String> lines = new ArrayList<>(Explain.lines(plan, profile::describe));
        long read = execution.query().rowsRead();
        lines.add(String.format(Locale.ROOT, "%d row(s) in %.3f ms, from %d row(s) read", rows, millis, read));
        return lines;
    }
}
