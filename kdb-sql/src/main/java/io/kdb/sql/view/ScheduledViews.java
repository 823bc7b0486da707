package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.ViewStatement.Action;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.syntax.ViewStatement.ModifyRefresh;
import io.kdb.sql.syntax.ViewStatement.RefreshMode;
import io.kdb.sql.syntax.ViewStatement.Whole;
import io.kdb.sql.time.Timestamps;
import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewGraph;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.schedule.LastRefresh;
import io.kdb.sql.view.schedule.Outcome;
import io.kdb.sql.view.schedule.ScheduleStatus;
import io.kdb.sql.view.schedule.Scheduler;
import io.kdb.sql.view.schedule.Timetable;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The materialized views that have schedules. Their tables are logged, so to the views on them they are as ordinary
 * tables, and no reader waits for them. Any thread may use it.
 */
public final class ScheduledViews implements AutoCloseable {
    final Scheduler scheduler;
    final ScheduledRefresher refresher;

    private final Store store;
    private final MaterializedViews views;
    private final ViewExpiry expiry;

    ScheduledViews(
            MaterializedViews views,
            ScheduledRefresher refresher,
            ViewExpiry expiry,
            QueryLimits limits,
            boolean background) {
        this.views = views;
        this.refresher = refresher;
        this.expiry = expiry;
        store = refresher.store();
        QueryLimits untimed = limits.withoutTimeout();
        scheduler = new Scheduler(
                refresher.clock(), () -> refresher.executor().newLoneQuery(untimed), this::refreshWhenDue, background);
        reload();
        scheduler.start();
    }

    /** Gives the scheduler the views as the store has them now. Whoever creates, changes or drops a view calls it. */
    public synchronized void reload() {
        try (Snapshot snapshot = store.snapshot()) {
            List<Table> scheduled =
                    snapshot.tables().stream().filter(ViewSchemas::isScheduled).toList();
            ViewGraph graph = scheduled.isEmpty() ? null : new ViewGraph(snapshot);
            scheduler.load(scheduled.stream()
                    .map(view -> entry(view, Objects.requireNonNull(graph), snapshot))
                    .toList());
        }
    }

    public String modify(ModifyRefresh statement) {
        Table view;
        try (Snapshot snapshot = store.snapshot()) {
            view = ViewSchemas.find(snapshot, statement.view().text(), true);
        }
        views.change(view.id(), (transaction, now) -> {
            CreateMaterializedView changed = ScheduleRules.modified(ViewSchemas.definition(now), statement);
            ScheduleRules.check(changed, transaction.snapshot());
            Dependencies.requireSources(transaction, changed);
            transaction.alterTable(now.id(), ViewSchemas.withDefinition(now.schema(), changed));
        });
        return ViewSchemas.named(view.schema().name()) + " has its new schedule";
    }

    /** Absent for anything but a view with a schedule. */
    public @Nullable ScheduleStatus status(Table view) {
        return ViewSchemas.isScheduled(view) ? scheduler.status(view.id()) : null;
    }

    /** What the reader of any view is told of the schedules that are held up: its own, or those of the views it follows. */
    public Stream<String> notices(Snapshot snapshot, Table view) {
        Stream<Table> scheduled = ViewSchemas.isScheduled(view)
                ? Stream.of(view)
                : ViewChain.of(snapshot.catalog(), view).links().stream()
                        .flatMap(link -> ViewSchemas.sources(snapshot, link).stream());
        return scheduled.flatMap(each -> Stream.ofNullable(notice(each)));
    }

    /** Absent unless a view's rows are older than its schedule promises. */
    @Nullable
    String notice(Table view) {
        if (!(status(view) instanceof ScheduleStatus status) || status.trouble() == null) {
            return null;
        }
        LastRefresh last = status.last();
        return ViewSchemas.named(view.schema().name()) + " " + status.trouble()
                + (last.hasHappened()
                        ? "; its last refresh was at " + Timestamps.format(last.startNanos())
                        : "; it has had no refresh yet");
    }

    @Override
    public void close() {
        scheduler.close();
    }

    /** Creates a view that runs its whole query, and returns how many rows it has. */
    long createComplete(CreateMaterializedView statement, QueryContext context) {
        Outcome outcome = refresher.create(statement, context, Transaction::createTable);
        try (Snapshot snapshot = store.snapshot()) {
            if (snapshot.table(statement.view().text()) instanceof Table view) {
                reload();
                scheduler.report(view.id(), outcome);
            }
        }
        return outcome.rows();
    }

    /** Gives a new incremental view its first rows, unless it is to stay empty, and returns how many. */
    long buildIncremental(Transaction creation, int id, boolean staysEmpty, QueryContext context) {
        if (staysEmpty) {
            // Without its time, a view that a crash cut off from its first refresh would get one at the next opening.
            LastRefresh.none(refresher.now()).write(refresher.store(), creation, id);
            creation.commit();
            return 0;
        }
        creation.commit();
        Outcome outcome = refresher.incremental(id, context, RefreshJob::recomputeAll);
        reload();
        scheduler.report(id, outcome);
        return outcome.rows();
    }

    /** Runs a REFRESH statement, and returns the end of its message. */
    String refresh(Table view, RefreshMode mode, QueryContext context, Function<RefreshJob, String> incremental) {
        int id = view.id();
        if (ViewSchemas.isComplete(view)) {
            ScheduleRules.requireComplete(mode, ViewSchemas.definition(view));
            Outcome outcome = scheduler.runNow(id, context, () -> refresher.refresh(id, mode == Whole.FULL, context));
            return "refreshed: " + outcome.rows() + " row(s), " + outcome.written() + " written";
        }
        AtomicReference<String> message = new AtomicReference<>("");
        scheduler.runNow(
                id, context, () -> refresher.incremental(id, context, job -> message.set(incremental.apply(job))));
        expiry.expireRefreshed(id);
        return Objects.requireNonNull(message.get());
    }

    /** The part of a SYSTEM statement that follows the storing of a stop or a start. Returns the end of its message. */
    String control(int id, Action action, QueryContext context) {
        reload();
        return switch (action) {
            case STOP -> {
                scheduler.awaitIdle(id, context);
                yield "stopped";
            }
            case START -> "started";
            case REFRESH -> {
                scheduler.request(id);
                yield "is about to be refreshed; SYSTEM WAIT VIEW waits for that";
            }
            case CANCEL -> scheduler.cancel(id) ? "had its refresh cancelled" : "has no refresh running";
            case WAIT -> {
                scheduler.awaitRefresh(id, context);
                yield "has no refresh due";
            }
        };
    }

    /** A TTL that fails does not fail the refresh, which has committed and must not be repeated. */
    private Outcome refreshWhenDue(int id, QueryContext context) {
        Outcome outcome = refresher.refresh(id, false, context);
        try {
            expiry.expireRefreshed(id);
        } catch (SqlException | StoreException e) {
            LoggerFactory.getLogger(ScheduledViews.class).warn("Cannot apply a TTL: {}", e.getMessage());
        }
        return outcome;
    }

    private Scheduler.Entry entry(Table view, ViewGraph graph, Snapshot snapshot) {
        CreateMaterializedView definition = ViewSchemas.definition(view);
        Set<Integer> upstream = new HashSet<>();
        addScheduled(ViewGraph.sourcesOf(definition), graph, snapshot, upstream);
        return new Scheduler.Entry(
                view.id(),
                view.schema().name(),
                new Timetable(Objects.requireNonNull(definition.options().schedule())),
                upstream,
                ViewSchemas.isStopped(view),
                LastRefresh.read(store, view.id()));
    }

    /** Adds the nearest view with a schedule on each way up from some sources. */
    private static void addScheduled(List<Name> sources, ViewGraph graph, Snapshot snapshot, Set<Integer> into) {
        for (ViewGraph.Node source : graph.storedSourcesOf(sources)) {
            Table table = Objects.requireNonNull(snapshot.table(source.name()));
            if (ViewSchemas.isScheduled(table)) {
                into.add(table.id());
            } else {
                addScheduled(source.sources(), graph, snapshot, into);
            }
        }
    }
}
