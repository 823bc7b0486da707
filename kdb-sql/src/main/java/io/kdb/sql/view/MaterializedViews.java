package io.kdb.sql.view;

import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.print.Printer;
import io.kdb.sql.print.SchedulePrinter;
import io.kdb.sql.saved.SavedViews;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.syntax.ViewStatement.ControlView;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.syntax.ViewStatement.DropView;
import io.kdb.sql.syntax.ViewStatement.RefreshPolicy;
import io.kdb.sql.syntax.ViewStatement.RefreshView;
import io.kdb.sql.syntax.ViewStatement.ReplaceMaterializedView;
import io.kdb.sql.syntax.ViewStatement.SetViewTtl;
import io.kdb.sql.syntax.ViewStatement.ViewOptions;
import io.kdb.sql.syntax.ViewStatement.Whole;
import io.kdb.sql.view.definition.ViewChain;
import io.kdb.sql.view.definition.ViewQuery;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.expiry.Retention;
import io.kdb.sql.view.refresh.Refresh;
import io.kdb.sql.view.refresh.Verdict;
import io.kdb.sql.view.refresh.Verification;
import io.kdb.sql.view.retain.Retained;
import io.kdb.sql.view.rewrite.Grace;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.StoreException;
import io.kdb.store.metric.Latencies;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The materialized views of one database: their statements, their upkeep and their state. Any thread may use it. */
public final class MaterializedViews implements AutoCloseable {
    private final Store store;
    private final Executor executor;
    private final Refresher refresher;
    private final Freshness freshness;
    private final ViewExpiry expiry;
    private final ScheduledViews scheduled;
    private final AbandonedViews abandoned;

    /** Recovery dates the changes that it replays anew, and a rebuild passes on differences of any age. */
    private final LongAccumulator lastUndated = new LongAccumulator(Math::max, 0);

    /**
     * Takes up the views that the store has, with whatever they had pending.
     *
     * @param background whether threads of their own refresh the views; if not, {@link #doWork} and readers do
     */
    public MaterializedViews(
            Store store,
            Executor executor,
            SavedViews saved,
            QueryLimits limits,
            InstantSource clock,
            TtlGate ttlGate,
            boolean background) {
        this.store = store;
        distrustAges();
        refresher = new Refresher(store, executor, limits, clock, background);
        freshness = new Freshness(store, refresher);
        this.executor = executor;
        expiry = new ViewExpiry(store, this, refresher, freshness, ttlGate);
        abandoned = new AbandonedViews(store.head(), this::discard);
        abandoned.dropAll();
        refresher.start();
        scheduled = new ScheduledViews(
                this,
                new ScheduledRefresher(store, executor, saved, refresher, freshness, clock),
                expiry,
                limits,
                background);
    }

    public ScheduledViews scheduled() {
        return scheduled;
    }

    public static boolean isView(Table table) {
        return ViewSchemas.isView(table);
    }

    /** Whether a view, or one that leads to it, has changes pending that a reader waits for. */
    public static boolean isBehind(Snapshot snapshot, Table view) {
        return !ViewSchemas.isScheduled(view)
                && ViewChain.of(snapshot.catalog(), view).isBehind();
    }

    /** Whether a table is a view whose rows a refresh can compute again, unlike those that it appends. */
    public static boolean isComputedAnew(Table table) {
        return isView(table) && !ViewSchemas.definition(table).options().appends();
    }

    /** The CREATE statement of a view, in canonical form. */
    public static String definition(Table view) {
        return ViewSchemas.definitionText(view);
    }

    /** The query of a view, in canonical form. */
    public static String query(Table view) {
        return Printer.print(ViewSchemas.definition(view).query());
    }

    /** When a view is refreshed, as the words after REFRESH. */
    public static String refreshPolicy(Table view) {
        ViewOptions options = ViewSchemas.definition(view).options();
        return SchedulePrinter.print(options.refresh(), options.schedule());
    }

    /** Creates a view, and builds it on this thread. If the build fails, the view is dropped again. */
    public String create(CreateMaterializedView statement, QueryContext context) {
        try (Transaction transaction = store.begin()) {
            Table existing = transaction.snapshot().table(statement.view().text());
            if (existing != null) {
                return keepExisting(statement, existing);
            }
            ScheduleRules.check(statement, transaction.snapshot());
            Dependencies.requireSources(transaction, statement);
            if (statement.options().refresh() == RefreshPolicy.COMPLETE) {
                return ViewSchemas.named(statement.view().text()) + " created with "
                        + scheduled.createComplete(statement, context) + " row(s)";
            }
            ViewQuery query = ViewQuery.bind(statement, transaction.snapshot());
            TableSchema schema = ViewSchemas.of(statement, query);
            LiveView view = refresher.add(transaction.createDerivedTable(schema, query.sources()));
            long rows =
                    refresher.exclusively(view, () -> publishAndBuild(transaction, view, statement.options(), context));
            expire(view.id);
            return ViewSchemas.named(schema.name()) + " created with " + rows + " row(s)"
                    + (schema.isTimeSeries() ? ", PARTITION BY " + schema.partitioning() : "");
        }
    }

    /** Gives a view another definition, or creates it. The old one serves until the new one is built. */
    public String replace(ReplaceMaterializedView statement, QueryContext context, Consumer<String> notices) {
        return new Replacement(store, this, refresher, statement, context).run(notices);
    }

    /** Compares a view with its query. */
    public Verdict verify(String name, QueryContext context) {
        return Verification.run(
                store, id -> refresher.refreshes.catchUp(refresher.live(id), context), name, executor, context);
    }

    public String drop(DropView statement) {
        String name = statement.view().text();
        try (Transaction transaction = store.begin()) {
            if (statement.ifExists() && transaction.snapshot().table(name) == null) {
                return ViewSchemas.kind(statement.materialized()) + " '" + name + "' does not exist";
            }
            Table view = ViewSchemas.find(transaction.snapshot(), name, statement.materialized());
            if (!statement.materialized()) {
                throw new SqlException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "'" + name + "' is a materialized view; use DROP MATERIALIZED VIEW " + name);
            }
            Dependencies.requireUnread(transaction, view.schema().name(), null);
            dropWithStates(transaction, view);
            transaction.commit();
            refresher.remove(view.id());
            return ViewSchemas.named(view.schema().name()) + " dropped";
        }
    }

    /** Refreshes a view on this thread. A failure leaves the view valid, and loses none of its rows. */
    public String refresh(RefreshView statement, QueryContext context, Consumer<String> notices) {
        Table table;
        try (Snapshot snapshot = store.snapshot()) {
            table = ViewSchemas.find(snapshot, statement.view().text(), statement.materialized());
            if (statement.mode() == Whole.FULL
                    && !ViewSchemas.definition(table).options().appends()) {
                Retention.forgettingWith(snapshot, table)
                        .forEach(other -> notices.accept("FULL forgets what "
                                + ViewSchemas.named(other.schema().name())
                                + " kept of the rows that have expired from '"
                                + table.schema().name() + "'"));
            }
        }
        LiveView view = refresher.live(table.id());
        TableSchema schema = table.schema();
        Function<RefreshJob, String> work = job -> {
            if (statement.mode() == Whole.FULL && job.step(Refresh::hasRetainedStates)) {
                notices.accept("FULL forgets what " + ViewSchemas.named(schema.name())
                        + " kept of the partitions that its table has lost");
            }
            String message = RefreshModes.run(statement.mode(), job, schema.partitioning());
            if (statement.mode() == Whole.FULL) {
                distrustAges();
            }
            return message;
        };
        String outcome =
                ViewSchemas.isComplete(table) || (ViewSchemas.isScheduled(table) && statement.mode() instanceof Whole)
                        ? scheduled.refresh(table, statement.mode(), context, work)
                        : refresher.exclusively(view, () -> refresher.withJob(view, context, work));
        expire(view.id);
        return ViewSchemas.named(schema.name()) + " " + outcome;
    }

    public String control(ControlView statement, QueryContext context) {
        return new ViewControl(store, this, refresher, freshness).run(statement, context);
    }

    /** Sets a view's own TTL, and drops what has expired under it. */
    public String setTtl(SetViewTtl statement) {
        Table view;
        try (Snapshot snapshot = store.snapshot()) {
            view = ViewSchemas.find(snapshot, statement.view().text(), true);
        }
        Span ttl = statement.ttl();
        change(view.id(), (transaction, now) -> transaction.alterTable(now.id(), ViewSchemas.withTtl(now, ttl)));
        expire(view.id());
        return ViewSchemas.named(view.schema().name()) + " keeps its rows for "
                + (ttl == null ? "ever" : ttl.inWords());
    }

    /** Drops what failed replacements have built, if the disk did not allow that at the time. */
    public void dropAbandoned() {
        abandoned.dropAll();
    }

    /** Drops the partitions of a view that are past its own TTL, and returns whether there were any. */
    public boolean expire(int viewId) {
        return expiry.expire(viewId);
    }

    /**
     * Waits, for two seconds at most, until a view holds every commit up to this one.
     *
     * @return a notice for the reader if the view is still behind
     */
    public @Nullable String awaitFresh(String viewName, long commit) {
        Table view;
        try (Snapshot snapshot = store.snapshot()) {
            view = snapshot.table(viewName);
        }
        if (view != null && ViewSchemas.isScheduled(view)) {
            return scheduled.notice(view);
        }
        if (view == null) {
            return null;
        }
        boolean holds = freshness.await(view.id(), commit) == Freshness.Outcome.HOLDS;
        try (Snapshot snapshot = store.snapshot()) {
            if (snapshot.table(view.id()) instanceof Table now) {
                return holds ? null : freshness.notice(snapshot, now, commit);
            }
        }
        // Another view may have replaced it during the wait.
        return awaitFresh(viewName, commit);
    }

    /** A snapshot in which the views among some tables hold its very commit, if small refreshes can see to that. */
    public Snapshot atOneCommit(Collection<Integer> tableIds) {
        return freshness.atOneCommit(tableIds);
    }

    /**
     * Notes that a view which is behind is read as it is.
     *
     * @return a notice for the reader if the view, or one that leads to it, is stopped or invalid
     */
    public @Nullable String readWithoutWaiting(Snapshot snapshot, String viewName) {
        Table view = Objects.requireNonNull(snapshot.table(viewName));
        if (ViewSchemas.isScheduled(view)) {
            return scheduled.notice(view);
        }
        return freshness.hurry(snapshot, view) ? freshness.notice(snapshot, view, Long.MAX_VALUE) : null;
    }

    /** For a statement that has refreshed or verified a view: says so if one that leads to it is stopped or invalid. */
    public @Nullable String holdUp(String viewName) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.table(viewName) instanceof Table view
                            && view.definition().isDerived()
                            && ViewChain.of(snapshot.catalog(), view).upstream().stream()
                                    .anyMatch(refresher.refreshes::isStalled)
                    ? freshness.notice(snapshot, view, Long.MAX_VALUE)
                    : null;
        }
    }

    /** What an answer from a view may lack now, under a session's grace period. */
    public Grace grace(Duration period) {
        return new Grace(period, store.clock().instant(), lastUndated.get());
    }

    /** For a server to hold while it works on a write, so that a slow sender's load does not seem to have ended. */
    public WriteRequest writeRequest() {
        return refresher.writeRequest();
    }

    /** Of each refresh that brought a view up to date. */
    public Latencies refreshTimes() {
        return refresher.times;
    }

    public ViewStatus status(Snapshot snapshot, Table view) {
        return ViewListing.status(
                snapshot,
                view,
                refresher.live(view.id()),
                freshness,
                scheduled.status(view),
                store.clock().instant());
    }

    public List<ViewPartitions.Entry> partitions(Snapshot snapshot, Table view, Function<Plan, BatchCursor> run) {
        return ViewPartitions.of(snapshot, view, refresher.live(view.id()), status(snapshot, view), run);
    }

    /**
     * Whether no pending change can reach a partition of a table, be it one without rows. A view with a schedule counts
     * as a table: it is meant to be as its last refresh left it.
     */
    public static boolean isExact(Snapshot snapshot, Table table, long start, Function<Plan, BatchCursor> run) {
        return !table.definition().isDerived() || ViewPartitions.isFresh(snapshot, table, start, run);
    }

    /** The rows of {@code materialized_views()}. */
    public Plan describe(Snapshot snapshot) {
        return ViewListing.plan(snapshot.tables().stream()
                .filter(MaterializedViews::isView)
                .map(view -> status(snapshot, view))
                .toList());
    }

    /** Refreshes, on this thread, each view that is due, free and not paused, and returns how many there were. */
    public int doWork() {
        return scheduled.scheduler.doWork() + refresher.doWork();
    }

    /** Returns once every view that is valid holds the commits so far, however long that takes. */
    public void catchUp() {
        scheduled.scheduler.finish();
        refresher.catchUp();
    }

    /** Stops the refreshes. What is pending stays in the store for the next opening. */
    @Override
    public void close() {
        try (refresher) {
            scheduled.close();
        }
    }

    /** The view is locked before anyone can see it, so no other thread starts its build. */
    long publishAndBuild(Transaction creation, LiveView view, ViewOptions options, QueryContext context) {
        boolean built = false;
        try {
            long rows = options.schedule() != null
                    ? scheduled.buildIncremental(creation, view.id, options.startsEmpty(), context)
                    : build(creation, view, context);
            built = true;
            return rows;
        } finally {
            if (!built) {
                discard(view.id);
            }
        }
    }

    private long build(Transaction creation, LiveView view, QueryContext context) {
        creation.commit();
        return refresher.withJob(view, context, job -> {
            job.recomputeAll();
            return job.rows();
        });
    }

    /** Takes the {@link #grace} from the changes of all commits so far. */
    void distrustAges() {
        lastUndated.accumulate(store.head().commit());
    }

    /** Drops the unnamed view of a failed replacement, now or as soon as the disk allows. */
    void abandon(int id) {
        abandoned.abandon(id);
    }

    private void discard(int id) {
        change(id, MaterializedViews::dropWithStates);
        refresher.remove(id);
    }

    static void dropWithStates(Transaction transaction, Table view) {
        Retained.of(transaction.snapshot(), view).forget(transaction, view.sources());
        transaction.dropTable(view.id());
    }

    /** Commits a change to a view, if the view is still there. It starts again if another table's change comes first. */
    void change(int id, BiConsumer<Transaction, Table> change) {
        while (true) {
            try (Transaction transaction = store.begin()) {
                Table view = transaction.snapshot().table(id);
                if (view != null) {
                    change.accept(transaction, view);
                    transaction.commit();
                }
                return;
            } catch (StoreException e) {
                if (e.kind() != StoreException.Kind.CONFLICT) {
                    throw e;
                }
            }
        }
    }

    private static String keepExisting(CreateMaterializedView statement, Table existing) {
        String name = existing.schema().name();
        if (!isView(existing)) {
            throw new SqlException(SqlState.DUPLICATE_TABLE, "a table named '" + name + "' already exists");
        }
        if (!statement.ifNotExists()) {
            throw new SqlException(
                    SqlState.DUPLICATE_TABLE,
                    ViewSchemas.named(name)
                            + " already exists; to change its query use CREATE OR REPLACE MATERIALIZED VIEW");
        }
        return ViewSchemas.named(name) + " already exists; kept the old definition";
    }
}
