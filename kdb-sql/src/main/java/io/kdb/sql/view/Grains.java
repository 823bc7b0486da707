package io.kdb.sql.view;

import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.RowsRead;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.view.carry.Carry;
import io.kdb.sql.view.carry.Memory;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.definition.ViewShape;
import io.kdb.sql.view.impact.Spread;
import io.kdb.sql.view.region.Region;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** EXPLAIN of a CREATE MATERIALIZED VIEW: how much of the view a changed row of each source computes again, and why. */
public final class Grains {
    private final TableSchema schema;
    private final List<String> lines = new ArrayList<>();

    private Grains(CreateMaterializedView statement, ViewQuery query) {
        schema = ViewSchemas.of(statement, query);
        List<String> layout = new ArrayList<>(
                List.of("REFRESH " + statement.options().refresh().words()));
        if (statement.options().schedule() != null) {
            layout.set(0, "refreshed on its schedule");
        }
        if (schema.isTimeSeries()) {
            layout.add("TIMESTAMP(" + nameOf(schema.timeColumn()) + ")");
            layout.add("PARTITION BY " + schema.partitioning());
        }
        if (schema.keyColumn() != TableSchema.NO_COLUMN) {
            layout.add("KEY (" + nameOf(schema.keyColumn()) + ")");
        }
        lines.add(ViewSchemas.named(schema.name()) + ": " + String.join(", ", layout));
    }

    /** It refuses the queries that CREATE would, and reads no row. */
    public static List<String> explain(CreateMaterializedView statement, Snapshot snapshot, QueryContext context) {
        ScheduleRules.check(statement, snapshot);
        if (statement.options().refresh() == RefreshPolicy.COMPLETE) {
            GeneralQuery query = GeneralQuery.bindComplete(statement, snapshot);
            Grains grains = new Grains(statement, query);
            for (Table source : query.tables()) {
                grains.add(source.schema(), Region.EVERYTHING, List.of("each refresh runs the whole query"));
            }
            return grains.lines;
        }
        ViewQuery query = ViewQuery.bind(statement, snapshot);
        Grains grains = new Grains(statement, query);
        switch (query) {
            case BucketQuery buckets -> grains.addBuckets(buckets);
            case GeneralQuery general -> general.tables().forEach(source -> grains.addSource(general, source, context));
        }
        return grains.lines;
    }

    private void addBuckets(BucketQuery query) {
        ViewShape.Key key = query.shape().key();
        boolean showsKey = key.viewColumn() != TableSchema.NO_COLUMN;
        Map<Integer, Set<Literal>> keys = showsKey ? Map.of(key.viewColumn(), Set.of()) : Map.of();
        String reason = query.windows() == null
                ? "it counts towards one group of one table, and a new row is merged into the group's state"
                : "its windows take it a fixed distance further";
        long last = query.windows() != null && key.exists() && !showsKey ? Long.MAX_VALUE : 0;
        add(query.base(), new Region(0, last, null, keys), List.of(reason));
    }

    private void addSource(GeneralQuery query, Table source, QueryContext context) {
        Table view = Table.empty(new TableDefinition(0, schema, query.sources()), 0);
        Carry carry = new Carry(query, view, new Memory(), _ -> BatchCursor.EMPTY, context);
        Spread spread = Spread.of(query.plan(), query.narrowingColumns(), source, carry.imaginedFills());
        Region region = query.regionOf(spread.area());
        List<String> reasons = new ArrayList<>(spread.reasons());
        if (query.order() == GeneralQuery.Order.BY_PLACE) {
            reasons.add("ORDER BY gives each row a place that depends on all the others");
        } else if (!schema.isTimeSeries() && source.schema().isTimeSeries()) {
            reasons.add("no column of the view is always a table's time, or a bucket of it");
        } else if (reasons.isEmpty()) {
            reasons.add("it is a row of the view itself");
        }
        add(source.schema(), region, reasons);
        if (!region.equals(Region.EVERYTHING) && !query.takesNewestRows()) {
            RowsRead.wholeScans(carry.rows(region).plan()).stream()
                    .map(scan -> scan.table().schema())
                    .filter(TableSchema::isTimeSeries)
                    .distinct()
                    .forEach(read -> lines.add("  reads all of " + read.name() + " to do so"));
        }
    }

    private void add(TableSchema source, Region region, List<String> reasons) {
        List<String> keys = new ArrayList<>();
        if (region.keys() != null) {
            keys.add(nameOf(schema.keyColumn()));
        }
        region.others().keySet().forEach(column -> keys.add(nameOf(column)));
        boolean isTimed = region.from() != Long.MIN_VALUE;
        String grain = keys.isEmpty() ? (isTimed ? "partition" : "whole view") : (isTimed ? "key and bucket" : "key");
        lines.add("a changed row of " + source.name() + ": " + grain);
        if (isTimed || !keys.isEmpty()) {
            String times = region.to() == Long.MAX_VALUE ? "from its %s onwards" : "within a range of %s";
            lines.add("  computes the rows "
                    + (keys.isEmpty() ? "of all keys" : "of its " + String.join(", ", keys))
                    + (isTimed ? ", " + times.formatted(nameOf(schema.timeColumn())) : ""));
        }
        reasons.forEach(reason -> lines.add("  because " + reason));
    }

    private String nameOf(int column) {
        return schema.columns().get(column).name();
    }
}
