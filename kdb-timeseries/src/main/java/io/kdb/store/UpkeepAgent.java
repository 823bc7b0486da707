package io.kdb.store;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.AgentTerminationException;
import org.agrona.concurrent.NoOpIdleStrategy;
import org.slf4j.LoggerFactory;

/** The thread that runs the upkeep. It looks for work when a large commit wakes it, and once a second for the rest. */
final class UpkeepAgent implements Agent, AutoCloseable {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Upkeep upkeep;
    private final Thread thread;
    private volatile boolean closing;
    private boolean failing;

    UpkeepAgent(Upkeep upkeep) {
        this.upkeep = upkeep;
        AgentRunner runner = new AgentRunner(NoOpIdleStrategy.INSTANCE, this::report, null, this);
        thread = Thread.ofPlatform().name(roleName()).daemon().unstarted(runner);
    }

    void start() {
        thread.start();
    }

    void wake() {
        LockSupport.unpark(thread);
    }

    @Override
    public String roleName() {
        return "kdb-upkeep";
    }

    @Override
    public int doWork() {
        if (closing) {
            throw new AgentTerminationException();
        }
        int done = upkeep.doWork();
        failing = false;
        if (done == 0) {
            rest();
        }
        return done;
    }

    /** Waits for the step in hand. The thread is never interrupted, since that would close a file under it. */
    @Override
    public void close() {
        closing = true;
        wake();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void report(Throwable failure) {
        if (failure instanceof AgentTerminationException) {
            return;
        }
        if (!failing) {
            LoggerFactory.getLogger(Store.class).warn("Upkeep failed and will be tried again: {}", failure.toString());
        }
        failing = true;
        rest();
    }

    private void rest() {
        // Waiting for a lock may have used up the wake-up call.
        if (!closing) {
            LockSupport.parkNanos(IDLE_NANOS);
        }
    }
}
