package io.kdb.server.pg;

import io.kdb.server.pg.copy.WireCopy;
import io.kdb.server.pg.wire.Inbox;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.parse.ScriptSplitter;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.setting.Setting;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A session as the protocol sees it, and the connection's two directions. */
final class Backend {
    private static final int FRAME_BYTES = 1 << 16;
    private static final String ROUTINE_OF_CHANGED_RESULT = "RevalidateCachedQuery";

    private final SqlSession session;
    private final Inbox in;
    private final Outbox out;
    private final Allowance memory;
    private @Nullable Excerpt focus;
    private Map<String, String> reported = Map.of();

    /** What those settings followed from. */
    private SessionOptions.@Nullable State reportedState;

    private boolean reportedAdmin;

    Backend(SqlSession session, Inbox in, Outbox out, Allowance memory) {
        this.memory = memory;
        this.session = session;
        this.in = in;
        this.out = out;
        session.copyThrough(new WireCopy(in, out, session));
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

    /** For the message in hand, and the statements that the connection keeps. */
    Allowance memory() {
        return memory;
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

    /** The statements of a text. The oids are the types that the client gave their parameters. */
    List<Command> parse(String text, List<Integer> oids) {
        if (ScriptSplitter.isPlainlyOne(text)) {
            return List.of(command(new Excerpt(text, 0), text.stripTrailing(), oids));
        }
        ScriptSplitter splitter = new ScriptSplitter(new StringReader(text), session.parseLimits(), memory::spend);
        List<Command> commands = new ArrayList<>();
        for (Optional<String> sql = splitter.next(); sql.isPresent(); sql = splitter.next()) {
            commands.add(command(new Excerpt(text, (int) splitter.start()), sql.get(), oids));
        }
        return commands;
    }

    private Command command(Excerpt excerpt, String sql, List<Integer> oids) {
        focus = excerpt;
        return new Command(excerpt, sql, oids, session, memory);
    }

    /** Fails the open transaction, and tells the client at once, since it may be waiting behind a Flush. */
    void fail(SqlException error) {
        if (error.state() == SqlState.INTERNAL_ERROR) {
            LoggerFactory.getLogger(Backend.class).error("a statement failed", error);
        }
        session.failTransaction();
        int position =
                focus == null ? 0 : error.position().map(focus::characterAt).orElse(0);
        out.error(error, position, Command.isChangedResult(error) ? ROUTINE_OF_CHANGED_RESULT : "");
        out.flush();
    }

    /** Tells the client of the settings that have changed since it was last told. */
    void reportSettings() {
        SessionOptions options = session.options();
        SessionOptions.State state = options.state();
        if (state.equals(reportedState) && options.isOn(Setting.IS_SUPERUSER) == reportedAdmin) {
            return;
        }
        reportedState = state;
        reportedAdmin = options.isOn(Setting.IS_SUPERUSER);
        Map<String, String> settings = options.reported();
        settings.forEach((name, value) -> {
            if (!value.equals(reported.get(name))) {
                out.parameterStatus(name, value);
            }
        });
        reported = settings;
    }

    /** Tells the client that it may send its next request. */
    void ready() {
        reportSettings();
        char status = switch (session.transactionStatus()) {
            case IDLE -> 'I';
            case OPEN -> 'T';
            case FAILED -> 'E';
        };
        out.begin('Z').int8(status);
        out.end();
        out.flush();
    }
}
