package io.kdb.server.pg;

import io.kdb.server.pg.value.Format;
import io.kdb.server.pg.value.Parameters;
import io.kdb.server.pg.wire.Message;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.session.Description;
import io.kdb.sql.session.SqlSession;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The messages of the simple and the extended query protocol, and the statements and portals that they name. */
final class Requests {
    private static final String UNNAMED = "";
    private static final int MOST_STATEMENTS = 10_000;
    private static final int MOST_PORTALS = 1_000;

    private final Backend backend;
    private final SqlSession session;
    private final Outbox out;

    /** An empty text has no command. */
    private final Map<String, Optional<Command>> statements = new HashMap<>();

    private final Map<String, Portal> portals = new HashMap<>();
    private boolean joined;

    /** The memory of the named statements when there were so many. No message both adds and removes one. */
    private long namedBytes;

    private int namedCount;

    Requests(Backend backend) {
        this.backend = backend;
        session = backend.session();
        out = backend.out();
        session.deallocateFrom(statements.keySet());
    }

    /** A simple query. It takes the place of the unnamed statement and portal, and runs only if all of it parses. */
    void query(Message message) {
        String text = message.string();
        message.end();
        statements.remove(UNNAMED);
        closePortal(UNNAMED);
        List<Command> commands = backend.parse(text, List.of());
        if (commands.isEmpty()) {
            out.signal('I');
        } else if (commands.size() > 1) {
            joinUntilSync();
        }
        for (Command command : commands) {
            try (Portal portal = new Portal(backend, command, List.of(), List.of())) {
                if (portal.returnsRows()) {
                    portal.describe();
                }
                run(portal, 0);
            }
        }
    }

    void parse(Message message) {
        String name = message.string();
        String text = message.string();
        List<Integer> oids = new ArrayList<>();
        for (int left = message.count(); left > 0; left--) {
            oids.add(message.int32());
        }
        message.end();
        if (name.equals(UNNAMED)) {
            statements.remove(name);
        } else if (statements.containsKey(name)) {
            throw new SqlException(
                    SqlState.DUPLICATE_PREPARED_STATEMENT, "prepared statement '" + name + "' already exists");
        } else {
            requireRoom(statements, MOST_STATEMENTS, "named statements");
        }
        List<Command> commands = backend.parse(text, oids);
        if (commands.size() > 1) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "a prepared statement cannot hold several statements");
        }
        statements.put(name, commands.stream().findFirst());
        out.signal('1');
    }

    void bind(Message message) {
        String name = message.string();
        Command command = statement(message.string());
        List<Literal> values =
                Parameters.read(message, command == null ? List.of() : command.parameterOids(), session.zone());
        List<Format> formats = Format.readAll(message);
        message.end();
        if (name.equals(UNNAMED)) {
            closePortal(name);
        } else if (portals.containsKey(name)) {
            throw new SqlException(SqlState.DUPLICATE_CURSOR, "portal '" + name + "' already exists");
        } else {
            requireRoom(portals, MOST_PORTALS, "named portals");
        }
        portals.put(name, new Portal(backend, command, values, formats));
        out.signal('2');
    }

    void describe(Message message) {
        boolean isStatement = namesStatement(message);
        String name = message.string();
        message.end();
        if (!isStatement) {
            describePortal(name);
            return;
        }
        Command command = statement(name);
        List<Integer> oids = command == null ? List.of() : command.parameterOids();
        Heading heading = command != null && command.returnsRows() ? command.describe() : null;
        oids.forEach(out.begin('t').int16(oids.size())::int32);
        out.end();
        if (heading == null) {
            out.signal('n');
        } else {
            heading.send(List.of(), out);
        }
    }

    void execute(Message message) {
        Portal portal = portal(message.string());
        int limit = message.int32();
        message.end();
        // A lone write commits by itself, so that it can be tried again if it loses a conflict.
        if (!joined && !portal.returnsRows() && backend.in().peekType() != 'S') {
            joinUntilSync();
        }
        run(portal, limit);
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

    /** Ends the implicit transaction: it is committed unless something has failed. */
    void sync() {
        if (!session.inTransaction()) {
            closePortals();
        }
        if (joined) {
            joined = false;
            session.endImplicit();
        }
    }

    /** The memory of the statements that outlast a message. */
    long keptBytes() {
        long unnamedBytes = bytesOf(statements.getOrDefault(UNNAMED, Optional.empty()));
        if (namedCount != countNamed(statements)) {
            namedCount = countNamed(statements);
            namedBytes =
                    statements.values().stream().mapToLong(Requests::bytesOf).sum() - unnamedBytes;
        }
        return namedBytes + unnamedBytes;
    }

    private static long bytesOf(Optional<Command> statement) {
        return statement.map(Command::bytes).orElse(0L);
    }

    private static int countNamed(Map<String, ?> byName) {
        return byName.size() - (byName.containsKey(UNNAMED) ? 1 : 0);
    }

    private void joinUntilSync() {
        joined = true;
        session.beginImplicit();
    }

    /** Portals end with their transaction. */
    private void run(Portal portal, int limit) {
        boolean wasInTransaction = session.inTransaction();
        portal.execute(limit);
        if (wasInTransaction && !session.inTransaction()) {
            closePortals();
        }
    }

    private void closePortals() {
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
        statement.ifPresent(command -> backend.focus(command.excerpt()));
        return statement.orElse(null);
    }

    /** A cursor of DECLARE counts as a portal here: psycopg learns its columns this way. */
    private void describePortal(String name) {
        if (!portals.containsKey(name) && session.describeCursor(name) instanceof Description cursor) {
            new Heading(cursor.names(), cursor.types(), true).send(List.of(), out);
        } else {
            portal(name).describe();
        }
    }

    private Portal portal(String name) {
        Portal portal = portals.get(name);
        if (portal == null) {
            throw new SqlException(SqlState.INVALID_CURSOR_NAME, "portal '" + name + "' does not exist");
        }
        return portal;
    }

    private static void requireRoom(Map<String, ?> byName, int most, String what) {
        if (countNamed(byName) >= most) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "a connection can have " + most + " " + what + "; close some");
        }
    }

    private static boolean namesStatement(Message message) {
        return switch (message.int8()) {
            case 'S' -> true;
            case 'P' -> false;
            default -> throw Message.malformed("it names neither a statement (S) nor a portal (P)");
        };
    }
}
