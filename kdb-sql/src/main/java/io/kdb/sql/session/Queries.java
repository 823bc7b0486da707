package io.kdb.sql.session;

import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.Explain;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;

/** SELECT and EXPLAIN. */
final class Queries {
    private Queries() {}

    static Reply select(Query query, Execution execution) {
        BoundQuery bound = execution.bind(binder -> binder.bind(query));
        return execution.rows(bound.names(), Exprs.types(bound.plan().outputs()), execution.run(bound.plan()));
    }

    static Reply explain(Statement.Explain explain, Execution execution) {
        if (explain.analyze()) {
            throw Failures.unsupported(null, "EXPLAIN ANALYZE");
        }
        List<String> lines = new ArrayList<>();
        if (explain.target() instanceof WriteStatement write) {
            BoundWrite bound = execution.bind(binder -> WriteStatements.bind(write, binder, execution));
            lines.add(bound.action().title() + " " + bound.table().schema().name());
            Explain.lines(execution.optimize(bound.rows())).forEach(line -> lines.add("  " + line));
        } else {
            BoundQuery bound = execution.bind(binder -> binder.bind((Query) explain.target()));
            lines.addAll(Explain.lines(execution.optimize(bound.plan())));
        }
        Listing listing = new Listing().column("plan", DataType.STRING);
        lines.forEach(listing::row);
        return listing.reply(execution);
    }
}
