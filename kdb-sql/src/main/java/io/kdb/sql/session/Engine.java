package io.kdb.sql.session;

import io.kdb.sql.access.Accounts;
import io.kdb.sql.access.Identity;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.constraint.TtlClock;
import io.kdb.sql.constraint.TtlGate;
import io.kdb.sql.constraint.TtlHold;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.exec.Executor;
import io.kdb.sql.feed.Feeds;
import io.kdb.sql.lake.Lake;
import io.kdb.sql.saved.SavedViews;
import io.kdb.sql.view.Dependencies;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.rewrite.ViewIndex;
import io.kdb.store.Store;
import io.kdb.store.metric.Latencies;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** One open database and the threads that work on it. Any thread may use it. */
public final class Engine implements AutoCloseable {
    private final EngineOptions options;
    private final Store store;
    private final Executor executor;
    private final MaterializedViews views;
    private final ViewIndex viewIndex = new ViewIndex();
    private final RecentQueries recentQueries;
    private final SavedViews savedViews;
    private final TtlGate ttlGate;
    private final Lake lake;
    private final Expiry expiry;
    private final Feeds feeds;
    private final Latencies queryTimes = new Latencies();
    private final Contention contention = new Contention();
    private final Set<SqlSession> sessions = new HashSet<>();
    private final Accounts accounts;
    private final AtomicLong lastId = new AtomicLong();
    private boolean closed;

    private Engine(Store store, EngineOptions options) {
        this.options = options;
        this.store = store;
        recentQueries = new RecentQueries(options.parseLimits());
        accounts = new Accounts(store);
        executor = new Executor(options.threads(), options.totalMemoryBytes());
        savedViews =
                new SavedViews(store, executor, options.limits(), options.viewNesting(), Dependencies::requireUnread);
        ttlGate = new TtlGate(new TtlClock(options.clock(), store.clock()), new TtlHold(store));
        views = new MaterializedViews(
                store, executor, savedViews, options.limits(), options.clock(), ttlGate, options.backgroundRefresh());
        feeds = new Feeds(store, executor, views, options.limits(), options.clock());
        lake = new Lake(store, options.store().disk(), executor, views, ttlGate, options.backgroundRefresh());
        expiry = new Expiry(store, executor, views, options, ttlGate);
        if (options.backgroundRefresh()) {
            expiry.start();
        }
    }

    /** Opens the database in a directory, or creates it there. */
    public static Engine open(Path directory, EngineOptions options) {
        Store store = Store.open(directory, options.store());
        try {
            return new Engine(store, options);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** A session that may do everything. */
    public SqlSession newSession() {
        return newSession(Identity.OWNER);
    }

    public synchronized SqlSession newSession(Identity caller) {
        if (closed) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the database is closed");
        }
        SqlSession session = new SqlSession(this, caller);
        sessions.add(session);
        return session;
    }

    synchronized void forget(SqlSession session) {
        sessions.remove(session);
    }

    /** The statements of all sessions that have begun and not ended. */
    synchronized List<Execution> running() {
        return sessions.stream().flatMap(SqlSession::executions).toList();
    }

    /** A number for a session or a statement. */
    long newId() {
        return lastId.incrementAndGet();
    }

    public Accounts accounts() {
        return accounts;
    }

    public Store store() {
        return store;
    }

    public MaterializedViews views() {
        return views;
    }

    public Lake lake() {
        return lake;
    }

    TtlGate ttlGate() {
        return ttlGate;
    }

    ViewIndex viewIndex() {
        return viewIndex;
    }

    RecentQueries recentQueries() {
        return recentQueries;
    }

    public Feeds feeds() {
        return feeds;
    }

    /** Of every statement, from its start until its last row has been read. */
    public Latencies queryTimes() {
        return queryTimes;
    }

    /** For the text and the syntax of statements, which count with the memory of all queries. */
    public Allowance newAllowance() {
        return executor.newAllowance();
    }

    /** The bytes that all running queries hold. */
    public long queryMemoryBytes() {
        return executor.memoryInUse();
    }

    /** Applies every TTL on this thread, and returns how many tables and views lost partitions. */
    public int expire() {
        return expiry.doWork();
    }

    SavedViews savedViews() {
        return savedViews;
    }

    public EngineOptions options() {
        return options;
    }

    Executor executor() {
        return executor;
    }

    Contention contention() {
        return contention;
    }

    /** Cancels what is running, ends every session and closes the files. What the views have pending is kept. */
    @Override
    public void close() {
        close(false);
    }

    /**
     * Closes once the views are up to date. Otherwise a refresh that takes longer than a reader waits would never finish
     * in a database that only short-lived processes open.
     */
    public void catchUpAndClose() {
        close(true);
    }

    private void close(boolean catchesUp) {
        List<SqlSession> open;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            open = List.copyOf(sessions);
        }
        try (store;
                executor;
                savedViews;
                views;
                expiry;
                feeds) {
            lake.close();
            open.forEach(SqlSession::cancel);
            open.forEach(SqlSession::close);
            if (catchesUp) {
                views.catchUp();
                expiry.doLastWork();
            }
        }
    }
}
