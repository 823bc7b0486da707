package io.kdb.sql.session;

import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.expiry.Retention;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.agent.WakeableAgent;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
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
    private final TtlGate gate;
    private final WakeableAgent agent = new WakeableAgent("kdb-expiry", this::doWork, () -> Nanos.SECOND);
    private final Set<QueryContext> running = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    Expiry(Store store, Executor executor, MaterializedViews views, EngineOptions options, TtlGate gate) {
        this.store = store;
        this.executor = executor;
        this.views = views;
        this.options = options;
        this.gate = gate;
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
    static int dropExpired(Transaction transaction, Table table, TtlGate gate, Function<Plan, BatchCursor> run) {
        List<TtlGate.Stretch> expired = gate.expired(table);
        if (expired.isEmpty()) {
            return 0;
        }
        PartitionStatements.requireDroppable(table, transaction.snapshot(), "expire");
        List<Retention.Range> ranges = expired.stream()
                .map(stretch -> new Retention.Range(stretch.from(), stretch.until() - 1))
                .toList();
        Retention.dropPartitions(transaction, gate.pass(transaction, table, expired), ranges, run);
        return ranges.stream()
                .mapToInt(range ->
                        table.partitions(range.firstStart(), range.lastStart()).size())
                .sum();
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
        QueryContext context = executor.newQuery(options.limits().withoutTimeout());
        running.add(context);
        try (context;
                Transaction transaction = store.begin()) {
            Table table = transaction.snapshot().table(id);
            if (closed
                    || table == null
                    || dropExpired(transaction, table, gate, plan -> executor.run(plan, context)) == 0) {
                return false;
            }
            transaction.commit();
            return true;
        } finally {
            running.remove(context);
        }
    }
}
