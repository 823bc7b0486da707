package io.kdb.server.http;

import io.javalin.config.RoutesConfig;
import java.util.Map;
import java.util.Set;

/**
 * A group of routes. A handler runs on a thread of its own and may block. It learns who is calling from {@link Gate},
 * and fails by throwing: see {@link ErrorReplies}.
 */
public interface Routes {
    void register(RoutesConfig routes);

    /** By their paths. */
    default Map<String, Sink> sinks() {
        return Map.of();
    }

    /** The paths that anyone may call with no password; {@code /name/*} opens a top folder. Their handlers have no caller. */
    default Set<String> openPaths() {
        return Set.of();
    }

    /** The port begins to close. Requests that would never end by themselves must end now. */
    default void stop() {}
}
