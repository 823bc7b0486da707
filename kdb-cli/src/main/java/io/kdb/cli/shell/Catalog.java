package io.kdb.cli.shell;

import io.kdb.api.KdbException;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.ConnectionException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names that Tab offers. Each list is asked for when it is first needed at a prompt. */
final class Catalog {
    private final Connection connection;
    private final Map<String, List<List<String>>> known = new HashMap<>();

    Catalog(Connection connection) {
        this.connection = connection;
    }

    /** A statement may have changed any of them. */
    void forget() {
        known.clear();
    }

    /** Tables and views. */
    List<String> relations() {
        return names("SELECT table_name FROM information_schema.tables WHERE table_schema = 'public'");
    }

    /** The relation's name is in lower case. */
    List<String> columns(String relation) {
        return names("SELECT column_name FROM information_schema.columns WHERE table_schema = 'public'"
                + " AND lower(table_name) = " + Vocabulary.literal(relation));
    }

    List<String> functions() {
        return names("SELECT DISTINCT name FROM functions() WHERE kind <> 'operator'");
    }

    private List<String> names(String query) {
        try {
            return known.computeIfAbsent(query, connection::lookUp).stream()
                    .map(List::getFirst)
                    .toList();
        } catch (KdbException | ConnectionException _) {
            // The next statement meets the same trouble, and has room to explain it.
            return List.of();
        }
    }
}
