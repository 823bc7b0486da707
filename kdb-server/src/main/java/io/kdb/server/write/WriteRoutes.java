package io.kdb.server.write;

import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.kdb.server.http.Gate;
import io.kdb.server.http.Parameters;
import io.kdb.server.http.Routes;
import io.kdb.server.http.Sink;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.line.KnownTags;
import io.kdb.sql.line.LineParser;
import io.kdb.sql.line.TableLines;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.syntax.Role;
import io.kdb.sql.time.Nanos;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Line protocol. Each request is parsed on its own thread as it arrives, and is one commit. */
public final class WriteRoutes implements Routes {
    private static final int MAX_KEY_LENGTH = 255;

    private final Engine engine;
    private final PortLimits limits;
    private final WriteMemory memory;
    private final KnownTags tags;

    public WriteRoutes(Engine engine, PortLimits limits) {
        this.engine = engine;
        this.limits = limits;
        long heap = Runtime.getRuntime().maxMemory();
        memory = new WriteMemory(heap / 16, heap / 4, limits.clientTimeout());
        tags = new KnownTags(heap / 32);
    }

    @Override
    public void register(RoutesConfig routes) {
        // Both routes are sinks.
    }

    @Override
    public Map<String, Sink> sinks() {
        return Map.of("/write", this::write, "/api/v2/write", this::write);
    }

    private void write(Request request) throws IOException {
        try (SqlSession session = Gate.newSession(request);
                LoadNotice notice = new LoadNotice(engine.views());
                WriteMemory.Share share = memory.open()) {
            // The session checks this too, but only once the body has taken its memory.
            engine.accounts().require(session.caller(), Role.WRITER, "line protocol");
            String key = idempotencyKey(request);
            LineParser parser = new LineParser(unitNanos(request), limits.lineBytes(), tags, notice.andThen(share));
            engine.store().expectWrites();
            try (InputStream body = WriteBody.open(request, limits.writeBodyBytes())) {
                parser.read(body);
            }
            List<TableLines> lines = parser.finish();
            session.writeLines(lines, key);
            tags.learnFrom(lines);
        } catch (RuntimeException refusal) {
            WriteBody.discard(request, limits.writeBodyBytes());
            throw refusal;
        }
    }

    private static long unitNanos(Request request) {
        String precision = Objects.requireNonNullElse(new Parameters(request).text("precision"), "");
        return switch (precision) {
            case "", "n", "ns" -> 1;
            case "u", "us" -> Nanos.MICROSECOND;
            case "ms" -> Nanos.MILLISECOND;
            case "s" -> Nanos.SECOND;
            case "m" -> Nanos.MINUTE;
            case "h" -> Nanos.HOUR;
            default ->
                throw new BadRequestResponse("unknown precision '" + precision + "'; use n, ns, u, us, ms, s, m or h");
        };
    }

    private static @Nullable String idempotencyKey(Request request) {
        String key = request.getHeaders().get("Idempotency-Key");
        if (key != null && (key.isEmpty() || key.length() > MAX_KEY_LENGTH)) {
            throw new BadRequestResponse("an Idempotency-Key has from 1 to " + MAX_KEY_LENGTH + " characters");
        }
        return key;
    }
}
