package io.kdb.cli.demo;

import java.io.IOException;
import java.time.Duration;

/** Shows the state of the market, again and again. */
sealed interface Display extends AutoCloseable permits Screen, Lines {
    /** How often to call {@link #show}. */
    Duration interval();

    void show(Exchange exchange, Feed feed, Duration left) throws IOException;

    @Override
    void close() throws IOException;
}
