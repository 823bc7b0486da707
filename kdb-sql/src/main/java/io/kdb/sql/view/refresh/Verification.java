package io.kdb.sql.view.refresh;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.print.Printer;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.time.Calendars;
import io.kdb.sql.view.definition.BucketQuery;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.MovingWindows;
import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.expiry.RetainedStates;
import io.kdb.sql.view.region.Extent;
import io.kdb.sql.view.region.Region;
import io.kdb.sql.view.region.StaleRegions;
import io.kdb.sql.view.retain.Retained;
import io.kdb.store.Store;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Compares a view with its query in one snapshot, and holds no lock meanwhile. It binds the query anew and uses nothing that
 * a refresh has cached. It holds the view's rows of one stretch of time, while the query's rows stream past them.
 */
public final class Verification {
    /** A generous guess at the heap that a held value takes, with its share of the indexes. */
    private static final int VALUE_BYTES = 64;

    private final Snapshot snapshot;
    private final Table view;
    private final QueryContext context;
    private final Function<Plan, BatchCursor> run;
    private final Reference reference;
    private final List<DataType> types;
    private final long maxHeldRows;
    private final Differences differences;
    private long comparedRows;

    /**
     * The view's query.
     *
     * @param buckets those of the view's time
     * @param first the time from which the view's own TTL has left its rows
     * @param rows gives the rows of a region that is clear of expired buckets, in one cursor or several
     */
    private record Reference(
            Extent extent, Buckets buckets, long first, BiConsumer<Region, Consumer<BatchCursor>> rows) {}

    private Verification(Snapshot snapshot, Table view, Executor executor, QueryContext context) {
        this.snapshot = snapshot;
        this.view = view;
        this.context = context;
        run = plan -> executor.run(plan, context);
        reference = switch (ViewQuery.of(view, snapshot)) {
            case BucketQuery query -> reference(query);
            case GeneralQuery query -> reference(query);
        };
        types = view.schema().types();
        maxHeldRows = Math.clamp(context.limits().maxMemoryBytes() / VALUE_BYTES / types.size(), 1, 1 << 20);
        differences = new Differences(view.schema());
    }

    /** Verifies a view. {@code caughtUp} refreshes the view with an id, and gives a snapshot of that moment if it can. */
    public static Verdict run(
            Store store,
            IntFunction<@Nullable Snapshot> caughtUp,
            String name,
            Executor executor,
            QueryContext context) {
        while (true) {
            int id;
            boolean isScheduled;
            try (Snapshot now = store.snapshot()) {
                Table view = ViewSchemas.find(now, name, true);
                id = view.id();
                isScheduled = ViewSchemas.isScheduled(view);
            }
            try (Snapshot snapshot = isScheduled ? store.snapshot() : caughtUp.apply(id)) {
                if (snapshot != null && snapshot.table(id) instanceof Table view) {
                    requireCurrent(view, snapshot);
                    return new Verification(snapshot, view, executor, context).verify();
                }
            }
        }
    }

    private static void requireCurrent(Table view, Snapshot snapshot) {
        String refusal = ViewSchemas.named(view.schema().name()) + " cannot be verified";
        if (ViewSchemas.isComplete(view)) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    refusal
                            + ": it holds what its whole query gave at its last refresh, and does not follow its sources");
        }
        if (!view.pending().isEmpty()) {
            Table held = Objects.requireNonNull(
                    ViewChain.of(snapshot.catalog(), view).firstLacking(Long.MAX_VALUE));
            throw new SqlException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    refusal + " while it has changes pending; first run REFRESH MATERIALIZED VIEW "
                            + Printer.name(held.schema().name()) + " INCREMENTAL");
        }
    }

    private Reference reference(BucketQuery query) {
        Table base = ViewSchemas.base(snapshot, view);
        RetainedStates retained = RetainedStates.of(snapshot, view, query);
        return new Reference(
                retained.extent(view, base),
                query.shape().buckets(),
                ViewSchemas.firstBucket(view, query),
                query.windows() instanceof MovingWindows windows
                        ? (region, rows) ->
                                Sweep.compute(new SourceRows(query, windows, base, retained, run), region, rows)
                        : (region, rows) -> rows.accept(run.apply(query.rows(base, region))));
    }

    private Reference reference(GeneralQuery query) {
        return new Reference(
                query.extent(view, query.cuts()),
                view.schema().isTimeSeries() ? query.buckets() : Calendars.INSTANTS,
                ViewSchemas.horizon(view),
                (region, rows) -> rows.accept(run.apply(query.rows(region))));
    }

    private Verdict verify() {
        long expired = 0;
        Region rest = Region.EVERYTHING.between(reference.first, Long.MAX_VALUE);
        for (Region skipped : expiredRegions()) {
            expired += countBuckets(skipped);
            if (skipped.from() > rest.from()) {
                compare(rest.between(Long.MIN_VALUE, skipped.from() - 1));
            }
            rest = skipped.to() == Long.MAX_VALUE
                    ? new Region(0, -1, null)
                    : rest.between(skipped.to() + 1, Long.MAX_VALUE);
        }
        if (!rest.isEmpty()) {
            compare(rest);
        }
        String differing =
                (differences.hasMore() ? "more than " : "") + differences.list().size();
        return new Verdict(
                ViewSchemas.named(view.schema().name()) + " verified at commit "
                        + snapshot.catalog().heldBy(view) + ": "
                        + comparedRows + " row(s) compared, " + differing + " bucket(s) differ, " + expired
                        + " expired bucket(s) skipped",
                differences.list());
    }

    /** The buckets at whose times a source has dropped rows, in order. A view without a time has none to tell apart. */
    private List<Region> expiredRegions() {
        return !view.schema().isTimeSeries()
                ? List.of()
                : StaleRegions.joinOverlapping(Retained.of(snapshot, view).droppedTimes().stream()
                        .map(times -> Region.covering(times.from(), times.to(), reference.buckets, null))
                        .toList());
    }

    private long countBuckets(Region region) {
        Plan rows = region.rowsOf(view, TableSchema.NO_COLUMN);
        List<Variable> bucket = IntStream.of(
                        view.schema().timeColumn(), view.schema().keyColumn())
                .filter(column -> column != TableSchema.NO_COLUMN)
                .mapToObj(rows.outputs()::get)
                .toList();
        Plan distinct = Optimizer.optimize(new Plan.Aggregate(rows, Assignment.identity(bucket), List.of()));
        long count = 0;
        try (BatchCursor cursor = run.apply(distinct)) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                count += batch.size();
            }
        }
        return count;
    }

    /** Halves a region while it has too many rows to hold, or its query meets a limit. */
    private void compare(Region region) {
        List<Region> halves = reference.extent.halves(region);
        if (halves.size() == 1) {
            compareInPasses(region);
            return;
        }
        BatchBuilder stored = new BatchBuilder(types);
        int limit = (int) Math.min(maxHeldRows, Refresh.MAX_COMPARED_ROWS);
        stored.appendAll(stored(region), limit);
        try {
            if (stored.size() <= limit) {
                compare(stored.build(), region, (_, _) -> true);
                return;
            }
        } catch (SqlException e) {
            if (!e.isOverLimit()) {
                throw e;
            }
            context.releaseAll();
        }
        halves.forEach(this::compare);
    }

    /** Where time cannot divide the rows, a hash does, and the query runs once for each share. */
    private void compareInPasses(Region region) {
        long rows = 0;
        try (BatchCursor cursor = stored(region)) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                rows += batch.size();
            }
        }
        long passes = Math.max(1, Math.ceilDiv(rows, maxHeldRows));
        int[] columns = RowMatcher.exactColumns(types);
        LongStream.range(0, passes).forEach(pass -> {
            BiPredicate<Batch, Integer> isInPass =
                    (batch, row) -> Math.floorMod(RowIndex.hash(batch, row, columns), passes) == pass;
            BatchBuilder share = new BatchBuilder(types);
            forEachOf(stored(region), isInPass, share::append);
            compare(share.build(), region, isInPass);
        });
    }

    /** Counts nothing unless it gets to the end. */
    private void compare(Batch stored, Region region, BiPredicate<Batch, Integer> isWanted) {
        RowMatcher matcher = new RowMatcher(stored, types);
        Differences found = new Differences(view.schema());
        reference.rows.accept(
                region,
                cursor -> forEachOf(cursor, isWanted, computed -> {
                    for (int row = 0; row < computed.size(); row++) {
                        if (!matcher.pair(computed, row)) {
                            found.missing(computed, row);
                        }
                    }
                }));
        matcher.unpaired().forEach(row -> found.unexpected(stored, row));
        differences.addAll(found);
        comparedRows += stored.size();
    }

    /** Hands over the wanted rows of a cursor in flat batches, and closes it. */
    private void forEachOf(BatchCursor cursor, BiPredicate<Batch, Integer> isWanted, Consumer<Batch> action) {
        try (cursor) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                context.checkCancelled();
                Batch flat = ViewWriter.flat(batch);
                IntArrayList wanted = new IntArrayList();
                IntStream.range(0, flat.size())
                        .filter(row -> isWanted.test(flat, row))
                        .forEach(wanted::addInt);
                action.accept(wanted.size() == flat.size() ? flat : ViewWriter.flat(ViewWriter.gather(flat, wanted)));
            }
        }
    }

    private BatchCursor stored(Region region) {
        Plan rows = region.rowsOf(view, TableSchema.NO_COLUMN);
        return run.apply(
                new Plan.Project(rows, Assignment.identity(rows.outputs().subList(0, types.size()))));
    }
}
