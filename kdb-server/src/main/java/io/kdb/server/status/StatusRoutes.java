package io.kdb.server.status;

import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.ServiceUnavailableResponse;
import io.kdb.server.http.Routes;
import io.kdb.server.kafka.KafkaFeed;
import io.kdb.sql.session.Engine;
import io.kdb.store.io.StoreException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What monitors and clients ask before they send any data. */
public record StatusRoutes(Engine engine, @Nullable KafkaFeed feed) implements Routes {
    /** QuestDB's clients choose their format from this. Its later versions are binary. */
    private static final String SETTINGS = """
            {"config":{"line.proto.support.versions":[1],"ilp.proto.transports":["http"]}}
            """;

    @Override
    public void register(RoutesConfig routes) {
        routes.get("/ping", context -> context.status(HttpStatus.NO_CONTENT));
        routes.head("/ping", context -> context.status(HttpStatus.NO_CONTENT));
        routes.get("/health", this::health);
        routes.head("/health", this::health);
        routes.get("/settings", context -> json(context).result(SETTINGS));
        routes.get("/api/stats", context -> json(context).result(StatsJson.of(stats())));
        routes.get(
                "/metrics", context -> context.contentType(Metrics.CONTENT_TYPE).result(Metrics.of(stats())));
        routes.get(
                "/api/openapi.json",
                context -> json(context)
                        .result(Objects.requireNonNull(StatusRoutes.class.getResourceAsStream("openapi.json"))));
    }

    /** A load balancer has no password, and these tell nothing of the data. */
    @Override
    public Set<String> openPaths() {
        return Set.of("/ping", "/health", "/settings");
    }

    private Stats stats() {
        return Stats.of(engine, feed == null ? null : feed.status());
    }

    private void health(Context context) {
        if (engine.store().outage() instanceof StoreException outage) {
            String state = outage.kind() == StoreException.Kind.DISK_FULL ? "is full" : "has failed";
            throw new ServiceUnavailableResponse(
                    "the disk " + state + ", so writes are refused; reads go on, and /api/stats has the cause");
        }
        json(context).result("{\"name\":\"kdb\",\"status\":\"pass\"}\n");
    }

    private static Context json(Context context) {
        return context.contentType(ContentType.APPLICATION_JSON);
    }
}
