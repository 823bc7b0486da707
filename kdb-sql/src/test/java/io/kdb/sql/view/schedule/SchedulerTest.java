package io.kdb.sql.view.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.exec.Executor;
import io.kdb.sql.exec.QueryContext;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.ViewStatement.ModifyRefresh;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.view.schedule.ScheduleStatus.State;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The scheduler with its threads, and with refreshes that last until the test lets them end. */
@Timeout(60)
class SchedulerTest {
    private final AtomicLong now = new AtomicLong();
    private final Executor executor = new Executor(1, 1 << 20);
    private final Map<Integer, Scheduler.Entry> entries = new HashMap<>();
    private final Set<Integer> held = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<Integer> begun = new LinkedBlockingQueue<>();
    private final Scheduler scheduler =
            new Scheduler(() -> Instant.EPOCH.plusNanos(now.get()), this::context, this::refresh, true);

    @BeforeEach
    void start() {
        scheduler.start();
    }

    @AfterEach
    void close() {
        scheduler.close();
        executor.close();
    }

    @Test
    void theTimerWakesByItself() throws InterruptedException {
        now.set(Nanos.SECOND - 20 * Nanos.MILLISECOND);
        put(1, "EVERY 1 SECOND");
        LockSupport.parkNanos(50 * Nanos.MILLISECOND);
        now.set(Nanos.SECOND);
        assertThat(begun.take()).isEqualTo(1);
    }

    @Test
    void aSlowRefreshHoldsUpNoOther() throws InterruptedException {
        put(1, "MANUAL");
        put(2, "MANUAL");
        begin(1);
        scheduler.request(2);
        scheduler.awaitRefresh(2, context());
        assertThat(scheduler.status(2).outcome()).isNotNull();
        assertThat(scheduler.status(1).state()).isEqualTo(State.RUNNING);
    }

    @Test
    void refreshesBeyondTheLimitWaitForAThread() throws InterruptedException {
        for (int id = 0; id < Scheduler.MAX_RUNNING; id++) {
            put(id, "MANUAL");
            begin(id);
        }
        put(99, "MANUAL");
        scheduler.request(99);
        assertThat(scheduler.status(99).lastAttempt()).isNull();
        held.remove(0);
        assertThat(begun.take()).isEqualTo(99);
    }

    @Test
    void aRequestDuringARefreshGetsOneOfItsOwn() throws InterruptedException {
        put(1, "MANUAL");
        begin(1);
        scheduler.request(1);
        scheduler.request(1);
        held.clear();
        scheduler.awaitRefresh(1, context());
        assertThat(begun).containsExactly(1);
    }

    @Test
    void aCancelledRefreshGivesUpItsPeriod() throws InterruptedException {
        put(1, "EVERY 1 HOUR");
        now.set(Nanos.HOUR);
        begin(1);
        scheduler.cancel(1);
        assertThatThrownBy(() -> scheduler.awaitRefresh(1, context())).hasMessageContaining("was cancelled");
        assertThat(scheduler.status(1).next()).isEqualTo(2 * Nanos.HOUR);
        assertThat(scheduler.status(1).failures()).isZero();
    }

    @Test
    void aRefreshThatAStopEndedRunsAtTheStart() throws InterruptedException {
        put(1, "EVERY 1 HOUR");
        now.set(Nanos.HOUR);
        begin(1);
        load(1, "EVERY 1 HOUR", true, Set.of());
        scheduler.awaitIdle(1, context());
        held.clear();
        put(1, "EVERY 1 HOUR");
        scheduler.awaitRefresh(1, context());
        assertThat(scheduler.status(1).last().startNanos()).isEqualTo(Nanos.HOUR);
    }

    @Test
    void aViewThatIsAlwaysRefreshingStarvesNoDependent() throws InterruptedException {
        put(1, "EVERY 1 SECOND");
        put(2, "EVERY 1 SECOND", 1);
        now.set(Nanos.SECOND);
        begin(1);
        assertThat(scheduler.status(2).waitingFor()).isEqualTo("v1");
        now.set(5 * Nanos.SECOND);
        held.clear();
        scheduler.awaitRefresh(2, context());
        assertThat(scheduler.status(2).last().hasHappened()).isTrue();
    }

    @Test
    void aWaitCanBeCancelledAndTheRefreshGoesOn() throws InterruptedException {
        put(1, "MANUAL");
        begin(1);
        QueryContext statement = context();
        statement.cancel();
        assertThatThrownBy(() -> scheduler.awaitRefresh(1, statement)).hasMessage("the query was cancelled");
        assertThat(scheduler.status(1).state()).isEqualTo(State.RUNNING);
    }

    @Test
    void closingCancelsARunningRefresh() throws InterruptedException {
        put(1, "MANUAL");
        begin(1);
        scheduler.close();
        assertThat(scheduler.status(1).error()).isEqualTo("the refresh was cancelled");
    }

    private void begin(int id) throws InterruptedException {
        held.add(id);
        scheduler.request(id);
        assertThat(begun.take()).isEqualTo(id);
    }

    private void put(int id, String schedule, Integer... upstream) {
        load(id, schedule, false, Set.of(upstream));
    }

    private void load(int id, String schedule, boolean isStopped, Set<Integer> upstream) {
        ModifyRefresh parsed = (ModifyRefresh) Parser.statement("ALTER MATERIALIZED VIEW v MODIFY REFRESH " + schedule);
        Timetable timetable = new Timetable(parsed.schedule());
        entries.put(id, new Scheduler.Entry(id, "v" + id, timetable, upstream, isStopped, LastRefresh.none(now.get())));
        scheduler.load(List.copyOf(entries.values()));
    }

    private QueryContext context() {
        return executor.newQuery(QueryLimits.defaults());
    }

    private Outcome refresh(int id, QueryContext context) {
        long start = now.get();
        begun.add(id);
        while (held.contains(id)) {
            context.checkCancelled();
            LockSupport.parkNanos(Nanos.MILLISECOND);
        }
        return new Outcome(new LastRefresh(start, now.get(), 1), 0, 0, 0);
    }
}
