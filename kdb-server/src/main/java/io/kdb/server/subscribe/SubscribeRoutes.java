package io.kdb.server.subscribe;

import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.kdb.server.http.Gate;
import io.kdb.server.http.Routes;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.feed.Interest;
import io.kdb.sql.feed.Subscription;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each subscriber has a thread, which writes at the pace of its socket while the feed goes on without it. */
public final class SubscribeRoutes implements Routes {
    /** A client that has gone is only noticed by a write. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    private final Engine engine;
    private final Duration heartbeat;
    private final Set<Subscription> open = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    public SubscribeRoutes(Engine engine, PortLimits limits) {
        this.engine = engine;
        heartbeat = Collections.min(List.of(HEARTBEAT, limits.clientTimeout().dividedBy(2)));
    }

    @Override
    public void register(RoutesConfig routes) {
        routes.get("/api/subscribe", this::subscribe);
    }

    @Override
    public void stop() {
        stopping = true;
        open.forEach(subscription -> subscription.end(
                new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the server is shutting down")));
    }

    private void subscribe(Context context) throws IOException, InterruptedException {
        Subscription subscription = engine.feeds().subscribe(interest(context), lastEventId(context));
        try (subscription) {
            open.add(subscription);
            if (stopping) {
                stop();
            }
            context.contentType("text/event-stream; charset=utf-8");
            context.header("Cache-Control", "no-store").header("X-Accel-Buffering", "no");
            relay(subscription, new EventStream(context.res().getOutputStream()));
        } finally {
            open.remove(subscription);
        }
    }

    private void relay(Subscription subscription, EventStream stream) throws IOException, InterruptedException {
        stream.comment("subscribed");
        try {
            while (true) {
                stream.write(subscription.next(heartbeat));
            }
        } catch (RuntimeException reason) {
            subscription.close();
            stream.fail(reason);
        }
    }

    private static Interest interest(Context context) {
        String name = context.queryParam("name");
        if (name == null || name.isEmpty()) {
            throw new BadRequestResponse("say what to subscribe to: /api/subscribe?name=TABLE_OR_VIEW");
        }
        return new Interest(name, symbols(context), from(context));
    }

    private static @Nullable Set<String> symbols(Context context) {
        List<String> lists = context.queryParams("symbols");
        Set<String> symbols = lists.stream()
                .flatMap(list -> Stream.of(list.split(",")))
                .map(String::strip)
                .filter(symbol -> !symbol.isEmpty())
                .collect(Collectors.toSet());
        if (symbols.isEmpty() && !lists.isEmpty()) {
            throw new BadRequestResponse("'symbols' is empty; name some, as in symbols=A,B, or leave it out for all");
        }
        return lists.isEmpty() ? null : symbols;
    }

    private static @Nullable Long from(Context context) {
        String time = context.queryParam("from");
        if (time == null) {
            return null;
        }
        try (SqlSession session = Gate.newSession(context)) {
            return Nanos.saturated(Timestamps.parseInstant(time, session.zone()));
        }
    }

    private static @Nullable Long lastEventId(Context context) {
        String id = context.header("Last-Event-ID");
        if (id == null || id.isEmpty()) {
            return null;
        }
        if (!id.matches("\\d{1,18}")) {
            throw new BadRequestResponse(
                    "Last-Event-ID must be the id of an event, which is a number, not '" + id + "'");
        }
        return Long.valueOf(id);
    }
}
