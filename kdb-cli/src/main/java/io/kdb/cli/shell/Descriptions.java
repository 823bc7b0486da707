package io.kdb.cli.shell;

import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.Reply;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** {@code \dt}, {@code \dv}, {@code \dm} and {@code \d}. They only read, and a wrong name fails no transaction. */
record Descriptions(Connection connection, Screen screen, Display display) {
    private static final String TABLES = """
            SELECT table_name AS name, count(*) AS columns FROM information_schema.columns
            WHERE table_schema = 'public' AND table_name NOT IN (SELECT view_name FROM views())
              AND table_name NOT IN (SELECT view_name FROM materialized_views())
            GROUP BY table_name""";
    private static final String VIEWS =
            "SELECT view_name AS name, view_status AS status, view_sql AS query FROM views()";
    private static final String MATERIALIZED = """
            SELECT view_name AS name, base_table_name AS "table", refresh_type AS refresh, view_status AS status,
              view_sql AS query
            FROM materialized_views()""";
    private static final String ALL = "SELECT name, 'table' AS kind FROM (" + TABLES + ")"
            + " UNION ALL SELECT view_name, 'view' FROM views()"
            + " UNION ALL SELECT view_name, 'materialized view' FROM materialized_views()";

    void tables(String pattern) throws IOException {
        list(TABLES, pattern);
    }

    void views(String pattern) throws IOException {
        list(VIEWS, pattern);
    }

    void materializedViews(String pattern) throws IOException {
        list(MATERIALIZED, pattern);
    }

    /** One table or view, or a list for a pattern or no name. */
    void describe(String argument) throws IOException {
        if (argument.isEmpty() || (!argument.startsWith("\"") && argument.matches(".*[*?].*"))) {
            list(ALL, argument);
            return;
        }
        String name = unquoted(argument);
        List<String> kinds = values("SELECT kind FROM (" + ALL + ") WHERE lower(name) = " + Vocabulary.literal(name));
        if (kinds.isEmpty()) {
            throw new CommandException("there is no table or view '" + name + "'; \\d lists them");
        }
        String definition = values("SHOW CREATE " + (kinds.getFirst().equals("table") ? "TABLE " : "VIEW ")
                        + Vocabulary.name(name))
                .getFirst();
        display.lines(definition
                .lines()
                .flatMap(line -> screen.wrapped(line).stream())
                .toList());
        showColumns(name);
    }

    /** The columns of a query are the same for every kind, and in KDB's own types. */
    private void showColumns(String name) throws IOException {
        List<String> rows;
        try (Reply none = connection.execute("SELECT * FROM " + Vocabulary.name(name) + " LIMIT 0")) {
            rows = none.columns().stream()
                    .map(column -> "(" + Vocabulary.literal(column.name()) + ", "
                            + Vocabulary.literal(column.typeName()) + ")")
                    .toList();
        }
        show("SELECT * FROM (VALUES " + String.join(", ", rows) + ") c (\"column\", type)");
    }

    private void list(String query, String pattern) throws IOException {
        String like = pattern.isEmpty()
                ? "%"
                : unquoted(pattern)
                        .replaceAll("[\\\\%_]", "\\\\$0")
                        .replace('*', '%')
                        .replace('?', '_');
        show("SELECT * FROM (" + query + ") WHERE name ILIKE " + Vocabulary.literal(like) + " ORDER BY lower(name)");
    }

    private static String unquoted(String argument) {
        String name = argument.replaceFirst("(?i)^public\\.", "");
        return name.startsWith("\"") ? Token.of(name).getFirst().name() : name.toLowerCase(Locale.ROOT);
    }

    private List<String> values(String query) {
        try (Reply reply = connection.execute(query)) {
            return reply.rows().stream().map(List::getFirst).toList();
        }
    }

    private void show(String query) throws IOException {
        try (Reply reply = connection.execute(query)) {
            display.show(reply);
        }
    }
}
