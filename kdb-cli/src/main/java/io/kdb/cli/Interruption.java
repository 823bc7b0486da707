package io.kdb.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While this is open, Ctrl-C asks the command to stop, and gives it some seconds to clean up and close this. */
final class Interruption implements AutoCloseable {
    private static final long GRACE_SECONDS = 10;

    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private volatile boolean requested;

    Interruption() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::requestAndWait, "kdb-interruption"));
    }

    boolean isRequested() {
        return requested;
    }

    @Override
    public void close() {
        finished.complete(true);
    }

    private void requestAndWait() {
        requested = true;
        finished.completeOnTimeout(false, GRACE_SECONDS, TimeUnit.SECONDS).join();
    }
}
