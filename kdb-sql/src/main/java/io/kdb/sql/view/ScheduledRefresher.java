package io.kdb.sql.view;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.saved.SavedViews;
import io.kdb.sql.syntax.ViewStatement.CreateMaterializedView;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.definition.GeneralQuery;
import io.kdb.sql.view.definition.ViewGraph;
import io.kdb.sql.view.definition.ViewSchemas;
import io.kdb.sql.view.refresh.CompleteRefresh;
import io.kdb.sql.view.refresh.Refresh;
import io.kdb.sql.view.schedule.LastRefresh;
import io.kdb.sql.view.schedule.Outcome;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.ToIntBiFunction;

/** Does the refreshes of the views that have schedules. The caller sees to it that a view has one at a time. */
record ScheduledRefresher(
        Store store,
        Executor executor,
        SavedViews saved,
        Refresher refresher,
        Freshness freshness,
        InstantSource clock) {
    private static final Duration CANCEL_CHECK = Duration.ofMillis(100);

    /** Which rows of its whole query a view gets. */
    private enum Rows {
        NONE,
        UNEXPIRED,
        ALL
    }

    /**
     * Creates a view that runs its whole query, in the commit of its first refresh.
     *
     * @param creation adds the view's table to a transaction, and returns its id
     */
    Outcome create(
            CreateMaterializedView statement,
            QueryContext context,
            ToIntBiFunction<Transaction, TableSchema> creation) {
        Rows rows = statement.options().startsEmpty() ? Rows.NONE : Rows.UNEXPIRED;
        return complete(statement, context, rows, (transaction, query) -> {
            Dependencies.requireSources(transaction, statement);
            int id = creation.applyAsInt(transaction, ViewSchemas.of(statement, query));
            return Objects.requireNonNull(transaction.current().table(id));
        });
    }

    /**
     * Refreshes a view in its usual way. It starts again if a change to its table overtakes it.
     *
     * @param isFull whether one that runs its whole query takes back the rows that its TTL has dropped
     */
    Outcome refresh(int id, boolean isFull, QueryContext context) {
        while (true) {
            try {
                Table view = current(id);
                return ViewSchemas.isComplete(view)
                        ? complete(
                                ViewSchemas.definition(view),
                                context,
                                isFull ? Rows.ALL : Rows.UNEXPIRED,
                                (transaction, _) -> require(transaction.snapshot(), id))
                        : incremental(id, context, job -> job.applyPending(Long.MAX_VALUE));
            } catch (StoreException e) {
                if (e.kind() != StoreException.Kind.CONFLICT) {
                    throw e;
                }
                context.checkCancelled();
            }
        }
    }

    /** Does work that takes all pending changes off a view. Its time has a commit of its own, since it can be repeated. */
    Outcome incremental(int id, QueryContext context, Consumer<RefreshJob> work) {
        long start = now();
        awaitSources(ViewSchemas.definition(current(id)), context);
        LiveView view = refresher.live(id);
        RefreshJob done = refresher.exclusively(
                view,
                () -> refresher.withJob(view, context, job -> {
                    work.accept(job);
                    return job;
                }));
        LastRefresh last = new LastRefresh(start, now(), current(id).lastCommit());
        record(id, last);
        return new Outcome(last, context.rowsRead(), done.rows(), done.written());
    }

    void record(int id, LastRefresh last) {
        try (Transaction transaction = store.begin()) {
            last.write(store, transaction, id);
            transaction.commit();
        }
    }

    long now() {
        return Nanos.saturated(clock.instant());
    }

    private Outcome complete(
            CreateMaterializedView definition,
            QueryContext context,
            Rows rows,
            BiFunction<Transaction, GeneralQuery, Table> target) {
        long start = now();
        boolean staysEmpty = rows == Rows.NONE;
        List<Integer> read = staysEmpty ? List.of() : awaitSources(definition, context);
        try (Transaction transaction = store.begin();
                Snapshot sources = freshness.atOneCommit(read)) {
            CompleteRefresh run =
                    new CompleteRefresh(definition, sources, start, saved, plan -> executor.run(plan, context));
            Table view = target.apply(transaction, run.query());
            Refresh refresh = staysEmpty ? null : run.write(transaction, view, rows == Rows.ALL, context);
            LastRefresh last = staysEmpty ? LastRefresh.none(start) : new LastRefresh(start, now(), sources.commit());
            last.write(store, transaction, view.id());
            context.checkCancelled();
            transaction.commit();
            return refresh == null
                    ? new Outcome(last, 0, 0, 0)
                    : new Outcome(last, context.rowsRead(), refresh.rows(), refresh.written());
        }
    }

    /** Lets those of a view's sources that follow commits catch up, however long it takes, and returns their ids. */
    private List<Integer> awaitSources(CreateMaterializedView definition, QueryContext context) {
        long commit;
        List<Integer> followers;
        try (Snapshot snapshot = store.snapshot()) {
            commit = snapshot.commit();
            followers = new ViewGraph(snapshot)
                    .storedSourcesOf(ViewGraph.sourcesOf(definition)).stream()
                            .map(source -> Objects.requireNonNull(snapshot.table(source.name())))
                            .filter(source -> source.definition().isDerived())
                            .map(Table::id)
                            .toList();
        }
        followers.forEach(id -> await(id, commit, context));
        return followers;
    }

    private void await(int id, long commit, QueryContext context) {
        Freshness.Outcome outcome;
        do {
            context.checkCancelled();
            outcome = freshness.await(id, commit, CANCEL_CHECK);
            try (Snapshot snapshot = store.snapshot()) {
                if (outcome == Freshness.Outcome.STALLED
                        && freshness.notice(snapshot, require(snapshot, id), commit) instanceof String why) {
                    throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "its source lacks rows: " + why);
                }
            }
        } while (outcome != Freshness.Outcome.HOLDS);
    }

    private Table current(int id) {
        try (Snapshot snapshot = store.snapshot()) {
            return require(snapshot, id);
        }
    }

    private static Table require(Snapshot snapshot, int id) {
        Table view = snapshot.table(id);
        if (view == null) {
            throw new SqlException(SqlState.UNDEFINED_TABLE, "the materialized view has been dropped");
        }
        return view;
    }
}
