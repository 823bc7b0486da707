package io.kdb.sql.view.definition;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.time.Period;
import io.kdb.sql.view.retain.Retained;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The query of a view that reads one table once, for those who would read the view in place of that table.
 *
 * @param plan has an output for each column of the view
 * @param keepsArrivals whether each row has the arrival number of the row that it comes from
 */
public record StoredQuery(Plan plan, boolean keepsArrivals) {
    /** The views whose only source is a table. */
    public static List<Table> followersOf(Table table, Snapshot snapshot) {
        List<Table> views = new ArrayList<>();
        for (Table view : snapshot.catalog().tables()) {
            if (view.sources().size() == 1
                    && view.sources().getFirst() == table.id()
                    && ViewSchemas.isView(view)
                    && !view.schema().name().equals(TableSchema.UNNAMED)) {
                views.add(view);
            }
        }
        return views;
    }

    /** Null unless the view equals its query wherever it has no change pending and retention has not been. */
    public static @Nullable StoredQuery of(Table view, Snapshot snapshot) {
        CreateMaterializedView definition = ViewSchemas.definition(view);
        try {
            Plan plan = ViewBinding.binder(snapshot)
                    .bindUnordered(definition.query())
                    .plan();
            if (Plans.scans(plan).size() != 1
                    || !Plans.operations(plan, Subquery.class).isEmpty()) {
                return null;
            }
            return new StoredQuery(plan, keepsArrivals(ViewQuery.of(view, snapshot)));
        } catch (SqlException _) {
            // The view's refresh reports this. A query on its table must not fail for it.
            return null;
        }
    }

    /** Times in all the buckets that sum up rows which the source has dropped, or that the view's own TTL has taken. */
    public static List<Period> timesPastRetention(Table view, Snapshot snapshot) {
        List<Period> times = new ArrayList<>();
        if (ViewSchemas.horizon(view) != Long.MIN_VALUE) {
            times.add(new Period(Long.MIN_VALUE, ViewSchemas.horizon(view) - 1));
        }
        times.addAll(Retained.of(snapshot, view).droppedTimes());
        return times;
    }

    private static boolean keepsArrivals(ViewQuery query) {
        return query instanceof BucketQuery buckets
                ? buckets.shape().keepsArrivals()
                : query instanceof GeneralQuery general && general.order() == GeneralQuery.Order.OF_TABLE;
    }
}
