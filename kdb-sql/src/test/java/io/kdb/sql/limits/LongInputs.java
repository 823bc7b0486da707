package io.kdb.sql.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.kdb.api.Database;
import io.kdb.api.ImportOptions;
import io.kdb.api.Result;
import io.kdb.api.Script;
import io.kdb.api.Session;
import io.kdb.sql.line.KnownTags;
import io.kdb.sql.line.LineParser;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which an input can be long. Each is made for a size, and ends in a query that gives that size back. */
final class LongInputs {
    /** What every input may read: the numbers 1 to 3. */
    static final String SETUP = """
            CREATE TABLE t (ts TIMESTAMP, k SYMBOL, x LONG, s STRING) TIMESTAMP(ts) PARTITION BY DAY;
            INSERT INTO t VALUES ('2026-01-01', 'a', 1, 'a'), ('2026-01-02', 'b', 2, 'b'), ('2026-01-03', 'c', 3, 'c');
            CREATE TABLE u (x LONG, s STRING);
            CREATE TABLE keyed (x LONG PRIMARY KEY, s STRING)
            """;

    private static final String COUNT = "; SELECT count(*) FROM u";

    /** @param size one that the default limits allow, and whose tenth still takes a measurable time */
    record Input(String name, int size, IntFunction<String> text, Way way) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** Gives a text to a database, and returns the last number of its answer. */
    interface Way {
        long send(Database database, String text) throws IOException;
    }

    private LongInputs() {}

    static List<Input> others() {
        return Stream.of(lists(), columns(), scripts(), loads())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Input> lists() {
        return List.of(
                sql("rows of INSERT", 100_000, n -> "INSERT INTO u VALUES " + list(n, "(#, 's#')") + COUNT),
                sql(
                        "rows of INSERT with a key",
                        50_000,
                        n -> "INSERT INTO keyed VALUES " + list(n, "(#, 's')") + "; SELECT count(*) FROM keyed"),
                sql("rows of VALUES", 50_000, n -> "SELECT count(*) FROM (VALUES " + list(n, "(#, 's#')") + ") v"),
                sql(
                        "rows of VALUES with subqueries",
                        5_000,
                        n -> "SELECT max(a) FROM (VALUES " + list(n, "((SELECT #))") + ") v (a)"),
                sql("IN list", 100_000, n -> where(n, "x IN (" + list(n, "#") + ")")),
                sql("IN list of symbols", 100_000, n -> where(n, "k IN ('a', " + list(n, "'k#'") + ")")),
                sql("IN list of rows", 20_000, n -> where(n, "(x, s) IN (" + list(n, "(#, 'a')") + ")")),
                sql("array", 100_000, n -> where(n, "x = ANY (ARRAY[" + list(n, "#") + "])")),
                sql("OR chain", 30_000, n -> where(n, chain(n, "x = #", " OR "))),
                sql(
                        "OR chain of times",
                        20_000,
                        n -> where(n, chain(n, "ts = to_timestamp(#)", " OR ") + " OR ts = '2026-01-01'")),
                sql("AND chain", 30_000, n -> where(n, chain(n, "x <> -#", " AND "))),
                sql(
                        "AND chain over a join",
                        10_000,
                        n -> "SELECT max(%d) FROM t JOIN t b USING (x) WHERE %s"
                                .formatted(n, chain(n, "x <> -#", " AND "))),
                sql(
                        "CASE arms",
                        20_000,
                        n -> "SELECT max(CASE " + chain(n, "WHEN x = %d - # + 1 THEN #".formatted(n), " ")
                                + " END) FROM t"),
                sql("arguments", 30_000, n -> "SELECT min(greatest(x, " + list(n, "#") + ")) FROM t"),
                sql(
                        "UNION ALL arms",
                        10_000,
                        n -> "SELECT count(*) FROM (" + chain(n, "SELECT # FROM t WHERE x = 1", " UNION ALL ") + ") v"),
                sql("WITH entries", 20_000, n -> "WITH " + list(n, "w# AS (SELECT #)") + " SELECT * FROM w" + n),
                sql("subqueries", 5_000, n -> "SELECT greatest(" + list(n, "(SELECT # FROM t LIMIT 1)") + ")"),
                new Input(
                        "parameters",
                        60_000,
                        n -> "SELECT greatest(" + list(n, "$#") + ")",
                        LongInputs::withParameters));
    }

    private static List<Input> columns() {
        return List.of(
                sql("select list", 2_000, n -> "SELECT " + list(n, "x * # AS c#") + " FROM t WHERE x = 1"),
                sql("aggregates", 2_000, n -> "SELECT " + list(n, "min(x * #)") + " FROM t"),
                sql("windows", 2_000, n -> "SELECT " + list(n, "min(x * #) OVER (ORDER BY ts)") + " FROM t"),
                sql("GROUP BY keys", 2_000, n -> "SELECT max(%d) FROM t GROUP BY %s".formatted(n, list(n, "x + #"))),
                sql("ORDER BY keys", 2_000, n -> "SELECT %d FROM t ORDER BY %s".formatted(n, list(n, "x + #"))),
                sql(
                        "columns of a table",
                        2_000,
                        n -> "CREATE TABLE w (%s); INSERT INTO w (%s) VALUES (%s); SELECT %2$s FROM w"
                                .formatted(list(n, "c# LONG"), list(n, "c#"), list(n, "#"))));
    }

    private static List<Input> scripts() {
        return List.of(
                sql("statements of a script", 30_000, n -> chain(n, "SELECT #", ";")),
                sql("writes in a transaction", 10_000, n -> block(n, "INSERT INTO u VALUES (#, 's')") + COUNT),
                sql(
                        "writes with a key in a transaction",
                        5_000,
                        n -> block(n, "INSERT INTO keyed VALUES (#, 's')") + "; SELECT count(*) FROM keyed"),
                sql(
                        "writes and reads in a transaction",
                        5_000,
                        n -> block(n, "INSERT INTO u VALUES (#, 's'); SELECT x FROM u LIMIT 1") + COUNT),
                sql(
                        "updates in a transaction",
                        3_000,
                        n -> block(n, "UPDATE t SET x = # WHERE k = 'a'") + "; SELECT max(x) FROM t"),
                sql("savepoints", 5_000, n -> block(n, "SAVEPOINT p#; INSERT INTO u VALUES (#, 's')") + COUNT));
    }

    static List<Input> texts() {
        return List.of(
                sql("literal", 1_000_000, n -> "SELECT length('" + "a".repeat(n) + "')"),
                sql("comments", 1_000_000, n -> "SELECT " + "/*".repeat(n) + "*/".repeat(n) + n),
                sql("digits", 1_000_000, n -> "SELECT (%d.%s1)::LONG".formatted(n, "0".repeat(n))),
                holds("LIKE with many %", "@ NOT LIKE repeat('%a', # / 4) || '%b%'"),
                holds("LIKE with a long piece", "@ NOT LIKE '%' || repeat('a', # / 2) || 'b%'"),
                holds("ILIKE with a long piece", "@ NOT ILIKE '%' || repeat('a', # / 2) || 'b%'"),
                holds("LIKE with _", "@ NOT LIKE '%a_a_a_b%'"),
                holds("regular expression", "@ !~ '(a+)+b'"),
                holds("regexp_replace", "regexp_replace(@, 'a', '', 'g') = ''"),
                holds("strpos", "strpos(@, repeat('a', # / 2) || 'b') = 0"),
                holds("replace", "replace(@, repeat('a', # / 2) || 'b', '') = @"),
                holds("split_part", "split_part(@, 'a', -1) = ''"),
                holds("translate", "translate(@, repeat('b', #) || 'a', repeat('é', #)) = ''"),
                holds("trim", "btrim(@, repeat('b', #) || 'a') = ''"),
                holds("format", "format(repeat('%1$s', # / 4), 'aaaa') = @"),
                holds("array in a text", "cardinality(('{' || repeat('1,', # / 4) || '1}')::INT[]) > 0"));
    }

    private static List<Input> loads() {
        return List.of(
                lines("lines", 300_000, n -> chain(n, "w,k=a x=#i #", "\n"), "count(*)"),
                lines("new symbols", 100_000, n -> chain(n, "w,k=s# x=1i #", "\n"), "count(*)"),
                lines("fields of a line", 2_000, n -> "w " + chain(n, "c#=#i", ",") + ",n=" + n + "i", "n"),
                lines("a new column on each line", 2_000, n -> chain(n, "w c#=1i #", "\n"), "count(*)"),
                file("CSV rows", 300_000, n -> "a,b\n" + chain(n, "#,s#", "\n"), "count(*)"),
                file("CSV columns", 2_000, n -> chain(n, "c#", ",") + ",n\n" + chain(n, "#", ",") + "," + n, "n"),
                file("CSV lines in one quote", 400_000, n -> "a,b\n1,\"" + "x\n".repeat(n) + "\"", "length(b) / 2"),
                file("JSON keys", 2_000, n -> "{" + list(n, "\"c#\": #") + ", \"n\": " + n + "}", "n"));
    }

    /** So many copies of an item, each with its number for {@code #}. */
    static String list(int count, String item) {
        return chain(count, item, ", ");
    }

    static String chain(int count, String item, String separator) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> item.replace("#", Integer.toString(i)))
                .collect(joining(separator));
    }

    static long run(Database database, String text) {
        long last = 0;
        try (Session session = database.session()) {
            Script script = session.script(new StringReader(text));
            for (String statement = script.next(); statement != null; statement = script.next()) {
                last = lastOf(session.execute(statement));
            }
        }
        return last;
    }

    private static long lastOf(Result result) {
        try (result) {
            long last = 0;
            while (result.hasRows() && result.next()) {
                last = result.getLong(result.columns().size() - 1);
            }
            return last;
        }
    }

    private static Input sql(String name, int size, IntFunction<String> script) {
        return new Input(name, size, script, LongInputs::run);
    }

    private static String where(int answer, String condition) {
        return "SELECT %d FROM t WHERE %s".formatted(answer, condition);
    }

    private static String block(int count, String statement) {
        return "BEGIN; " + chain(count, statement, ";") + "; COMMIT";
    }

    /** A condition on {@code @}, a text of {@code #} letters. */
    private static Input holds(String name, String condition) {
        return sql(
                name,
                1_000_000,
                n -> ("SELECT # WHERE " + condition)
                        .replace("@", "repeat('a', #)")
                        .replace("#", Integer.toString(n)));
    }

    private static long withParameters(Database database, String query) {
        try (Session session = database.session()) {
            int count = (int) query.chars().filter(c -> c == '$').count();
            return lastOf(session.execute(
                    query, IntStream.rangeClosed(1, count).boxed().toArray()));
        }
    }

    private static Input lines(String name, int size, IntFunction<String> body, String answer) {
        return new Input(name, size, body, (database, text) -> {
            LineParser parser = new LineParser(1, 1 << 20, new KnownTags(1 << 20), _ -> {});
            parser.read(new ByteArrayInputStream(text.getBytes(UTF_8)));
            try (SqlSession session = database.unwrap(Engine.class).newSession()) {
                session.writeLines(parser.finish(), null);
            }
            return run(database, "SELECT " + answer + " FROM w");
        });
    }

    private static Input file(String name, int size, IntFunction<String> content, String answer) {
        return new Input(name, size, content, (database, text) -> {
            try (Session session = database.session()) {
                session.importFile(new ByteArrayInputStream(text.getBytes(UTF_8)), "w", ImportOptions.into("w"));
            }
            return run(database, "SELECT " + answer + " FROM w");
        });
    }
}
