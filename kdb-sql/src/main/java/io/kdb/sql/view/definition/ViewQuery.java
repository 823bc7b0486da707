package io.kdb.sql.view.definition;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.view.retain.Retained;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The query of a materialized view, bound. Which kind it is decides how a change is turned into regions to compute. */
public sealed interface ViewQuery permits BucketQuery, GeneralQuery {
    /** Views ignore the session's time zone, and none reads the clock. */
    FunctionContext UTC = new FunctionContext(ZoneOffset.UTC, FunctionContext.NO_CLOCK);

    /** Binds the query of a new view, or refuses it. Buckets of one table are preferred, since their states can be merged. */
    static ViewQuery bind(CreateMaterializedView statement, Snapshot snapshot) {
        try {
            return BucketQuery.bind(statement, snapshot);
        } catch (SqlException e) {
            if (statement.options().refresh() != RefreshPolicy.AUTO) {
                throw e.state() == SqlState.FEATURE_NOT_SUPPORTED ? e.hinting(otherWay(statement, snapshot)) : e;
            }
            return GeneralQuery.bind(statement, snapshot);
        }
    }

    /** The policy that takes a query which is refused without one, if any does. */
    private static @Nullable String otherWay(CreateMaterializedView statement, Snapshot snapshot) {
        String create = "CREATE MATERIALIZED VIEW " + statement.view();
        try {
            GeneralQuery.bind(statement, snapshot);
            return create + " REFRESH AUTO AS ... takes this query, and keeps it current";
        } catch (SqlException _) {
            try {
                GeneralQuery.bindComplete(statement, snapshot);
                return "REFRESH AUTO takes any query that changes only with its tables; this one needs a schedule, as in "
                        + create + " REFRESH EVERY 1 MINUTE AS ...";
            } catch (SqlException _) {
                return null;
            }
        }
    }

    /** Binds the query of a stored view, as the kind that it was created with. */
    static ViewQuery of(Table view, Snapshot snapshot) {
        CreateMaterializedView definition = ViewSchemas.definition(view);
        if (ViewSchemas.isComplete(view)) {
            return GeneralQuery.bindComplete(definition, snapshot);
        }
        ViewQuery query = ViewSchemas.isGeneral(view)
                ? GeneralQuery.of(view, definition, snapshot).retaining(Retained.of(snapshot, view))
                : BucketQuery.bind(definition, snapshot);
        ViewSchemas.requireLayout(view, query);
        return query;
    }

    List<String> names();

    List<DataType> types();

    /** The ids of the tables that it reads. */
    List<Integer> sources();

    /** The columns of one of those tables that its expressions read, in the order of their uses. */
    List<ColumnSchema> columnsRead(int source);

    /** How a new view's table is laid out, unless its statement says otherwise. */
    Layout layout();

    /** The columns are those of the view, or {@link TableSchema#NO_COLUMN}. */
    record Layout(int timeColumn, int keyColumn, Partitioning partitioning) {
        /** Partitions that hold a useful number of buckets. */
        static Partitioning forBuckets(Buckets buckets) {
            if (buckets.typicalNanos() < TimeUnit.HOURS.toNanos(1)) {
                return Partitioning.DAY;
            }
            return buckets.typicalNanos() < TimeUnit.DAYS.toNanos(1) ? Partitioning.MONTH : Partitioning.YEAR;
        }
    }
}
