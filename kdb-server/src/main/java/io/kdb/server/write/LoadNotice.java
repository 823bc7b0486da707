package io.kdb.server.write;

import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.view.WriteRequest;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells the views of a request once its rows are many. Small ones must not count: a busy feed always has one running,
 * and the pause for a load would never end.
 */
final class LoadNotice implements LongConsumer, AutoCloseable {
    private final MaterializedViews views;
    private long rowBytes;
    private @Nullable WriteRequest request;

    LoadNotice(MaterializedViews views) {
        this.views = views;
    }

    @Override
    public void accept(long bytes) {
        rowBytes += bytes;
        if (request == null && rowBytes > WriteMemory.STEP_BYTES) {
            request = views.writeRequest();
        }
    }

    @Override
    public void close() {
        if (request != null) {
            request.close();
        }
    }
}
