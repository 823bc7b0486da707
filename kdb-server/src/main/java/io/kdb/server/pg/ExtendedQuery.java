package io.kdb.server.pg;

import io.kdb.server.pg.value.Format;
import io.kdb.server.pg.value.Parameters;
import io.kdb.server.pg.wire.Message;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The messages of the extended query protocol, and the statements and portals that they name. */
final class ExtendedQuery {
    private static final String UNNAMED = "";

    private final Backend backend;
    private final Outbox out;

    /** An empty text has no command. */
    private final Map<String, Optional<Command>> statements = new HashMap<>();

    private final Map<String, Portal> portals = new HashMap<>();

    ExtendedQuery(Backend backend) {
        this.backend = backend;
        out = backend.out();
    }

    void parse(Message message) {
        String name = message.string();
        String text = message.string();
        List<Integer> oids = new ArrayList<>();
        for (int left = message.count(); left > 0; left--) {
            oids.add(message.int32());
        }
        message.end();
        statements.remove(UNNAMED);
        if (statements.containsKey(name)) {
            throw new SqlException(
                    SqlState.DUPLICATE_PREPARED_STATEMENT, "prepared statement '" + name + "' already exists");
        }
        List<Command> commands = Command.parseAll(text, oids, backend);
        if (commands.size() > 1) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "a prepared statement cannot hold several statements");
        }
        statements.put(name, commands.stream().findFirst());
        out.signal('1');
    }

    void bind(Message message) {
        String name = message.string();
        Command command = statement(message.string());
        List<Literal> values = Parameters.read(
                message,
                command == null ? List.of() : command.parameterOids(),
                backend.session().zone());
        List<Format> formats = Format.readAll(message);
        message.end();
        if (name.equals(UNNAMED)) {
            closePortal(name);
        } else if (portals.containsKey(name)) {
            throw new SqlException(SqlState.DUPLICATE_CURSOR, "portal '" + name + "' already exists");
        }
        portals.put(name, new Portal(backend, command, values, formats));
        out.signal('2');
    }

    void describe(Message message) {
        boolean isStatement = namesStatement(message);
        String name = message.string();
        message.end();
        if (!isStatement) {
            portal(name).describe();
            return;
        }
        Command command = statement(name);
        List<Integer> oids = command == null ? List.of() : command.parameterOids();
        oids.forEach(out.begin('t').int16(oids.size())::int32);
        out.end();
        try (Portal portal = new Portal(backend, command, Collections.nCopies(oids.size(), Literal.NULL), List.of())) {
            portal.describe();
        }
    }

    void execute(Message message) {
        Portal portal = portal(message.string());
        int limit = message.int32();
        message.end();
        portal.execute(limit);
    }

    void close(Message message) {
        boolean isStatement = namesStatement(message);
        String name = message.string();
        message.end();
        if (isStatement) {
            statements.remove(name);
        } else {
            closePortal(name);
        }
        out.signal('3');
    }

    void sync() {
        if (!backend.isInTransaction()) {
            closePortals();
        }
    }

    /** A simple query takes the place of the unnamed statement and portal. */
    void dropUnnamed() {
        statements.remove(UNNAMED);
        closePortal(UNNAMED);
    }

    boolean hasPortals() {
        return !portals.isEmpty();
    }

    void closePortals() {
        portals.values().forEach(Portal::close);
        portals.clear();
    }

    private void closePortal(String name) {
        Portal portal = portals.remove(name);
        if (portal != null) {
            portal.close();
        }
    }

    private @Nullable Command statement(String name) {
        Optional<Command> statement = statements.get(name);
        if (statement == null) {
            throw new SqlException(
                    SqlState.INVALID_SQL_STATEMENT_NAME, "prepared statement \"" + name + "\" does not exist");
        }
        return statement.orElse(null);
    }

    private Portal portal(String name) {
        Portal portal = portals.get(name);
        if (portal == null) {
            throw new SqlException(SqlState.INVALID_CURSOR_NAME, "portal '" + name + "' does not exist");
        }
        return portal;
    }

    private static boolean namesStatement(Message message) {
        return switch (message.int8()) {
            case 'S' -> true;
            case 'P' -> false;
            default -> throw Message.malformed("it names neither a statement (S) nor a portal (P)");
        };
    }
}
