package io.kdb.store.agent;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.AgentTerminationException;
import org.agrona.concurrent.NoOpIdleStrategy;
import org.slf4j.LoggerFactory;

/**
 * A thread that repeats a step until the step finds nothing to do, and then sleeps. A wake-up call is never lost: a whole
 * step follows it. The thread is never interrupted, since that would close a file under it.
 */
public final class WakeableAgent implements Agent, AutoCloseable {
    private final String name;
    private final IntSupplier step;
    private final LongSupplier sleepNanos;
    private final Semaphore calls = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closing;
    private boolean failing;

    /**
     * @param step does some work, and returns 0 if there was none
     * @param sleepNanos how long to sleep if nobody calls {@link #wake}
     */
    public WakeableAgent(String name, IntSupplier step, LongSupplier sleepNanos) {
        this.name = name;
        this.step = step;
        this.sleepNanos = sleepNanos;
        thread = Thread.ofPlatform()
                .name(name)
                .daemon()
                .unstarted(() -> new AgentRunner(NoOpIdleStrategy.INSTANCE, this::report, null, this).run());
    }

    public void start() {
        thread.start();
    }

    public void wake() {
        if (calls.availablePermits() == 0) {
            calls.release();
        }
    }

    @Override
    public String roleName() {
        return name;
    }

    @Override
    public int doWork() {
        calls.drainPermits();
        if (closing) {
            throw new AgentTerminationException();
        }
        int done;
        try {
            done = step.getAsInt();
        } catch (VirtualMachineError e) {
            // The runner would end the thread, but a heap that was full or a file that could not be read may pass.
            report(e);
            return 0;
        }
        failing = false;
        if (done == 0) {
            sleep();
        }
        return done;
    }

    /** Waits for the step in hand. */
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
            LoggerFactory.getLogger(WakeableAgent.class)
                    .warn("{} failed and will try again: {}", name, failure.toString());
        }
        failing = true;
        sleep();
    }

    private void sleep() {
        try {
            boolean _ = calls.tryAcquire(sleepNanos.getAsLong(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            closing = true;
        }
    }
}
