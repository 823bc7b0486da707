package io.kdb.cli;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jline.utils.Signals;

/**
 * Takes the first SIGTERM or Ctrl-C as a request to stop, so that the command ends in its own time and with status 0. A
 * second one ends the process at once.
 */
final class StopSignal implements AutoCloseable {
    private final CompletableFuture<Boolean> received = new CompletableFuture<>();
    private final Map<String, Object> formerHandlers = new ConcurrentHashMap<>();

    StopSignal() {
        for (String name : List.of("TERM", "INT")) {
            Object former = Signals.register(name, this::close);
            if (former != null) {
                formerHandlers.put(name, former);
            }
        }
    }

    void await() {
        received.join();
    }

    @Override
    public void close() {
        formerHandlers.forEach(Signals::unregister);
        received.complete(true);
    }
}
