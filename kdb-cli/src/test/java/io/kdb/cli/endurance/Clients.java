package io.kdb.cli.endurance;

import io.kdb.cli.ServerProcess;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Threads that each repeat one step against a server. The first failure of any of them fails the test. */
final class Clients implements AutoCloseable {
    private static final String CONNECTION_FAILURES = "08";

    private final Random seeds;
    private final List<Thread> threads = new ArrayList<>();
    private final CountDownLatch stop = new CountDownLatch(1);
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private volatile boolean serverIsKilled;

    interface Step {
        void run(Random random) throws Exception;
    }

    Clients(Random seeds) {
        this.seeds = seeds;
    }

    /** Starts a thread, which rests for about so long after each step. */
    void repeat(Duration rest, Step step) {
        Random random = new Random(seeds.nextLong());
        threads.add(Thread.ofPlatform().daemon().start(() -> {
            try {
                do {
                    step.run(random);
                } while (!stopsWithin(Duration.ofNanos(random.nextLong(2 * rest.toNanos()))));
            } catch (Exception | AssertionError e) {
                if (!(serverIsKilled && isLostConnection(e))) {
                    failure.complete(e);
                    stop.countDown();
                }
            }
        }));
    }

    /** Waits, but no longer than the clients run. */
    boolean stopsWithin(Duration time) throws InterruptedException {
        return stop.await(time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Kills the server under the clients, which may lose their connections from here on. */
    void kill(ServerProcess server) {
        serverIsKilled = true;
        server.kill();
    }

    /** Lets each finish its step. */
    @Override
    public void close() {
        stop.countDown();
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            failure.complete(e);
        }
        if (failure.isDone()) {
            throw new AssertionError("a client failed", failure.join());
        }
    }

    private static boolean isLostConnection(Throwable e) {
        return e instanceof IOException
                || (e instanceof SQLException sql
                        && String.valueOf(sql.getSQLState()).startsWith(CONNECTION_FAILURES));
    }
}
