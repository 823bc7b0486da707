package io.kdb.server.pg;

import io.kdb.server.pg.wire.Inbox;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.session.Reply;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.syntax.WriteStatement;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session as the protocol sees it, and the connection's two directions. */
final class Backend {
    private static final int FRAME_BYTES = 1 << 16;

    private final SqlSession session;
    private final Inbox in;
    private final Outbox out;
    private @Nullable Excerpt focus;
    private String reportedZone = "";

    Backend(SqlSession session, Inbox in, Outbox out) {
        this.session = session;
        this.in = in;
        this.out = out;
    }

    SqlSession session() {
        return session;
    }

    Inbox in() {
        return in;
    }

    Outbox out() {
        return out;
    }

    /** The size of the largest message: a statement, and room for what surrounds it. */
    int messageBytes() {
        return (int)
                Math.min(Integer.MAX_VALUE / 4, (long) session.parseLimits().statementBytes() + FRAME_BYTES);
    }

    /** Notes the statement to which the position of an error would refer. */
    void focus(@Nullable Excerpt statement) {
        focus = statement;
    }

    /** The character at which an error lies, or 0. */
    int positionOf(SqlException error) {
        return focus == null ? 0 : error.position().map(focus::characterAt).orElse(0);
    }

    void configure(Map<String, String> settings) {
        settings.forEach((name, value) -> {
            if (name.equalsIgnoreCase("timezone")) {
                session.options().startWith(name, value);
            }
        });
        Map.of(
                        "server_version",
                        "15.0",
                        "server_encoding",
                        "UTF8",
                        "client_encoding",
                        "UTF8",
                        "DateStyle",
                        "ISO, MDY",
                        "integer_datetimes",
                        "on",
                        "standard_conforming_strings",
                        "on",
                        "application_name",
                        settings.getOrDefault("application_name", ""))
                .forEach(out::parameterStatus);
    }

    boolean isInTransaction() {
        return session.inTransaction();
    }

    String tag(Command command, Reply reply) {
        String count = reply instanceof Reply.Message message ? message.text().replaceAll(" .*", "") : "";
        return switch (command.statement()) {
            case WriteStatement.Insert _ -> "INSERT 0 " + count;
            case WriteStatement.Update _ -> "UPDATE " + count;
            case WriteStatement.Delete _ -> "DELETE " + count;
            default ->
                command.excerpt()
                        .text()
                        .substring(command.excerpt().start())
                        .split("\\W", 2)[0]
                        .toUpperCase(Locale.ROOT);
        };
    }

    /** Tells the client of changed settings and that it may send its next request. */
    void ready() {
        String zone =
                session.zone().getId().equals("Z") ? "UTC" : session.zone().getId();
        if (!zone.equals(reportedZone)) {
            reportedZone = zone;
            out.parameterStatus("TimeZone", zone);
        }
        out.begin('Z').int8(isInTransaction() ? 'T' : 'I');
        out.end();
        out.flush();
    }
}
