package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Query;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An entry of WITH. Each use gets a plan of its own, so that its conditions and columns narrow the scans. */
final class NamedQuery {
    /** Entries that each use the one before twice would otherwise double the plan without end. */
    private static final int MOST_USES = 1_000;

    private final Query.NamedQuery written;
    private final int index;
    private final BindContext context;

    /** Bound at once, so that an entry which nothing uses is checked too. */
    private final Relation first;

    private int uses;

    /** The first so many entries of one WITH, and then those of the queries around it. */
    static final class Visible {
        private final Map<String, NamedQuery> byName;
        private final int count;
        private final @Nullable Visible outer;

        private Visible(Map<String, NamedQuery> byName, int count, @Nullable Visible outer) {
            this.byName = byName;
            this.count = count;
            this.outer = outer;
        }
    }

    private NamedQuery(Query.NamedQuery written, int index, BindContext context) {
        this.index = index;
        this.written = written;
        this.context = context;
        first = bind();
    }

    /** The context in which a query's entries can be named. Each of them sees those before it. */
    static BindContext declare(List<Query.NamedQuery> entries, BindContext outer) {
        BindContext context = outer;
        Map<String, NamedQuery> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Query.NamedQuery entry : entries) {
            if (byName.containsKey(entry.name().text())) {
                throw new SqlException(
                        SqlState.DUPLICATE_ALIAS,
                        entry.name().at(),
                        "WITH has two queries named '" + entry.name() + "'");
            }
            byName.put(entry.name().text(), new NamedQuery(entry, byName.size(), context));
            Visible with = new Visible(byName, byName.size(), outer.enclosing().with());
            context = context.within(new Enclosing(with, outer.enclosing().correlation()));
        }
        return context;
    }

    /** The rows of the entry that an item of FROM names, if it names one. */
    static @Nullable Relation find(FromItem.Named item, BindContext context) {
        for (Visible with = context.enclosing().with(); with != null && item.schema() == null; with = with.outer) {
            if (with.byName.get(item.name().text()) instanceof NamedQuery entry && entry.index < with.count) {
                Relation rows = entry.use(item.at());
                return rows.withSource(rows.scope().only().as(item.alias()));
            }
        }
        return null;
    }

    private Relation use(Position at) {
        if (++uses > MOST_USES) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    at,
                    "'" + written.name() + "' of WITH is read more than " + MOST_USES
                            + " times; store its rows in a table");
        }
        if (uses == 2 && Plans.isVolatile(first.plan())) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    at,
                    "'" + written.name()
                            + "' of WITH has other values each time, so it can be read only once; use a table");
        }
        return uses == 1 ? first : bind();
    }

    private Relation bind() {
        Relation rows = new QueryBinder(context).bind(written.query());
        Source source =
                new Source(null, "'" + written.name() + "'", rows.scope().fields());
        return rows.withPlan(new Plan.Boundary(rows.plan(), "subquery " + written.name(), List.of()))
                .withSource(source.as(new FromItem.Alias(written.name(), written.columns())));
    }
}
