package io.kdb.sql.session;

import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.constraint.TtlClock;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.Retention;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** Applies the TTLs of tables and materialized views. Time passes without any commit, so it looks once a second. */
final class Expiry implements AutoCloseable {
    private final Store store;
    private final Executor executor;
    private final MaterializedViews views;
    private final EngineOptions options;
    private final TtlClock clock;
    private final WakeableAgent agent = new WakeableAgent("kdb-expiry", this::doWork, () -> Nanos.SECOND);
    private final Set<QueryContext> running = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    Expiry(Store store, Executor executor, MaterializedViews views, EngineOptions options, TtlClock clock) {
        this.store = store;
        this.executor = executor;
        this.views = views;
        this.options = options;
        this.clock = clock;
    }

    void start() {
        agent.start();
    }

    /** Drops what has expired, and returns from how many tables. One table's failure does not hold up the others. */
    int doWork() {
        views.dropAbandoned();
        List<Table> due;
        try (Snapshot snapshot = store.snapshot()) {
            due = snapshot.tables().stream()
                    .filter(table -> Ttl.of(table.schema()) != null)
                    .toList();
        }
        int expired = 0;
        RuntimeException failure = null;
        for (Table table : due) {
            try {
                expired += expire(table.id(), MaterializedViews.isView(table)) ? 1 : 0;
            } catch (SqlException | StoreException e) {
                boolean lostRace =
                        e instanceof StoreException refused && refused.kind() == StoreException.Kind.CONFLICT;
                failure = lostRace || closed ? failure : e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return expired;
    }

    /** For a process that may not have lived for a second. What fails is left for the next one. */
    void doLastWork() {
        try {
            doWork();
        } catch (SqlException | StoreException e) {
            LoggerFactory.getLogger(Expiry.class).warn("Cannot apply a TTL: {}", e.getMessage());
        }
    }

    /** Drops the partitions that have expired from a table, in a transaction, and returns how many there were. */
    static int dropExpired(Transaction transaction, Table table, Instant now, Function<Plan, BatchCursor> run) {
        OptionalLong horizon = Ttl.horizon(table, now);
        if (horizon.isEmpty()) {
            return 0;
        }
        long last = horizon.getAsLong() - 1;
        PartitionStatements.requireDroppable(table, transaction.snapshot(), "expire");
        Retention.dropPartitions(transaction, table, List.of(new Retention.Range(Long.MIN_VALUE, last)), run);
        return table.partitions(Long.MIN_VALUE, last).size();
    }

    @Override
    public void close() {
        closed = true;
        running.forEach(QueryContext::cancel);
        agent.close();
    }

    private boolean expire(int id, boolean isView) {
        if (isView) {
            return views.expire(id);
        }
        QueryLimits limits = new QueryLimits(
                options.limits().maxMemoryBytes(), options.limits().maxGroups(), QueryLimits.NO_TIMEOUT);
        QueryContext context = executor.newQuery(limits);
        running.add(context);
        try (context;
                Transaction transaction = store.begin()) {
            Table table = transaction.snapshot().table(id);
            if (closed
                    || table == null
                    || dropExpired(transaction, table, clock.instant(), plan -> executor.run(plan, context)) == 0) {
                return false;
            }
            transaction.commit();
            return true;
        } finally {
            running.remove(context);
        }
    }
}
