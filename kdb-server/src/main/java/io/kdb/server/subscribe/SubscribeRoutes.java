package io.kdb.server.subscribe;

import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.kdb.server.http.Connections;
import io.kdb.server.http.Gate;
import io.kdb.server.http.Parameters;
import io.kdb.server.http.Routes;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.access.Identity;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.feed.Event;
import io.kdb.sql.feed.Interest;
import io.kdb.sql.feed.Subscription;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.syntax.Role;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.time.Timestamps;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.io.EndPoint;
import org.jspecify.annotations.Nullable;

/** Each subscriber has a thread, which writes at the pace of its socket while the feed goes on without it. */
public final class SubscribeRoutes implements Routes {
    /** A client that has gone is only noticed by a write. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    /** How long a client has to take its last event, when the server stops. */
    private static final long LAST_EVENT_MILLIS = 1_000;

    private final Engine engine;
    private final Duration heartbeat;
    private final Map<Subscription, EndPoint> open = new ConcurrentHashMap<>();
    private volatile boolean stopping;

    public SubscribeRoutes(Engine engine, PortLimits limits) {
        this.engine = engine;
        heartbeat = Collections.min(
                List.of(HEARTBEAT, Duration.ofMillis(limits.clientTimeout().toMillis() / 2)));
    }

    @Override
    public void register(RoutesConfig routes) {
        routes.get("/api/subscribe", this::subscribe);
    }

    @Override
    public void stop() {
        stopping = true;
        open.forEach((subscription, socket) -> {
            subscription.end(
                    new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "the server is shutting down"));
            socket.setIdleTimeout(LAST_EVENT_MILLIS);
        });
    }

    private void subscribe(Context context) throws IOException, InterruptedException {
        try (SqlSession session = Gate.newSession(context)) {
            requireReader(session.caller());
            Interest interest = interest(new Parameters(context), session.zone());
            serve(engine.feeds().subscribe(interest, lastEventId(context)), session.caller(), context);
        }
    }

    private void serve(Subscription subscription, Identity caller, Context context)
            throws IOException, InterruptedException {
        try (subscription) {
            open.put(subscription, Connections.of(context).getEndPoint());
            if (stopping) {
                stop();
            }
            context.contentType("text/event-stream; charset=utf-8");
            context.header("Cache-Control", "no-store").header("X-Accel-Buffering", "no");
            relay(subscription, caller, new EventStream(context.res().getOutputStream()));
        } finally {
            open.remove(subscription);
        }
    }

    private void relay(Subscription subscription, Identity caller, EventStream stream)
            throws IOException, InterruptedException {
        stream.comment("subscribed");
        try {
            while (true) {
                Event event = subscription.next(heartbeat);
                requireReader(caller);
                stream.write(event);
            }
        } catch (RuntimeException reason) {
            subscription.close();
            stream.fail(reason);
        }
    }

    private void requireReader(Identity caller) {
        engine.accounts().require(caller, Role.READER, "a subscription");
    }

    private static Interest interest(Parameters parameters, ZoneId zone) {
        String name = parameters.text("name");
        if (name == null || name.isEmpty()) {
            throw new BadRequestResponse("say what to subscribe to: /api/subscribe?name=TABLE_OR_VIEW");
        }
        Interest interest = new Interest(name, symbols(parameters), from(parameters, zone));
        parameters.refuseOthers();
        return interest;
    }

    private static @Nullable Set<String> symbols(Parameters parameters) {
        List<String> lists = parameters.all("symbols");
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

    private static @Nullable Long from(Parameters parameters, ZoneId zone) {
        String time = parameters.text("from");
        return time == null ? null : Nanos.saturated(Timestamps.parseInstant(time, zone));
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
