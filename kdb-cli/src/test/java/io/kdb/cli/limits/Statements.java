package io.kdb.cli.limits;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** Statements past a limit, each with words that its refusal must have. They read {@code t (ts, x, s)}. */
final class Statements {
    static final String MEMORY = "--max-total-memory";

    private static final String NESTING = "--max-nesting";
    private static final String LONG_TEXT = "longer than 1048576 characters";
    private static final String TIMEOUT = "--query-timeout";
    private static final String SOON = "SET statement_timeout = 100; ";
    private static final String ENDLESS = " FROM generate_series(1, 1000000000000) g (n)";
    private static final int DEEP = 20_000;

    record Case(String name, String sql, String refusal) {
        @Override
        public String toString() {
            return name;
        }
    }

    private Statements() {}

    /** Each kind of recursion in the grammar, so many levels deep. */
    static List<Case> nested(int levels) {
        return List.of(
                new Case("brackets", select(levels, "(", "x", ")"), NESTING),
                new Case("CASE", select(levels - 1, "CASE WHEN x > 0 THEN ", "x", " END"), NESTING),
                new Case("NOT", select(levels - 1, "NOT ", "x > 0", ""), NESTING),
                new Case("minus", select(levels, "- ", "x", ""), NESTING),
                new Case("sums", select(levels - 1, "", "x", " + x"), NESTING),
                new Case("casts", select(levels, "CAST(", "x", " AS INT)"), NESTING),
                new Case("short casts", select(levels, "", "x", "::INT"), NESTING),
                new Case("calls", select(levels, "abs(", "x", ")"), NESTING),
                new Case("subqueries", select(levels / 2, "(SELECT ", "x", ")"), NESTING),
                new Case("FROM", nest(levels, "SELECT * FROM (", "SELECT x FROM t", ") a"), NESTING),
                new Case("joins", "SELECT 1 FROM t t0" + chain(levels - 2, " JOIN t t# ON t#.x = t@.x"), NESTING),
                new Case("UNION", "SELECT 1" + chain(levels / 2 - 1, " UNION SELECT # UNION ALL SELECT 1"), NESTING),
                new Case(
                        "WITH",
                        "WITH w0 AS (SELECT 1)" + chain(levels - 1, ", w# AS (SELECT * FROM w@)") + " SELECT * FROM w"
                                + (levels - 1),
                        NESTING));
    }

    static List<Case> tooDeep() {
        return nested(DEEP);
    }

    /** Short texts whose plans double at each level. */
    static List<Case> doubling() {
        return List.of(
                new Case(
                        "WITH in a row",
                        "WITH w0 AS (SELECT 1)" + chain(60, ", w# AS (SELECT * FROM w@ UNION ALL SELECT * FROM w@)")
                                + " SELECT * FROM w60",
                        "read more than 1000 times"),
                new Case(
                        "WITH in WITH", nest(60, "WITH w AS (", "SELECT 1 AS x", ") SELECT a.x FROM w a, w b"), MEMORY),
                new Case("stars", nest(60, "SELECT *, * FROM (", "SELECT 1", ") a"), "at most 32767 columns"),
                new Case("BETWEEN", select(60, "(", "x > 0", ") BETWEEN false AND true"), MEMORY),
                new Case("nullif", select(60, "nullif(", "x", ", 7)"), MEMORY),
                new Case(
                        "BETWEEN of subqueries", select(60, "(SELECT ", "(x > 0)", " BETWEEN false AND true)"), MEMORY),
                new Case("ANY", select(60, "x > ANY (SELECT x FROM t WHERE ", "true", ")"), MEMORY));
    }

    static List<Case> growing() {
        return List.of(
                new Case("repeat", "SELECT repeat('ab', 2000000000)", LONG_TEXT),
                new Case("lpad", "SELECT lpad('ab', 2000000000)", LONG_TEXT),
                new Case("replace", select(60, "replace(", "'a'", ", 'a', repeat('a', 100))"), LONG_TEXT),
                new Case("quote_literal", select(60, "quote_literal(", "s", ")"), LONG_TEXT),
                new Case("to_char", "SELECT to_char(1.5, repeat('9', 1000000))", "at most 1000 characters"),
                new Case("a batch of long texts", "SELECT length(repeat('a', 1000000) || n)" + ENDLESS, MEMORY),
                new Case("long constants", "SELECT 1" + chain(1000, ", repeat('a', 1000000)"), MEMORY),
                new Case("arrays", nest(40, "SELECT a || a AS a FROM (", "SELECT ARRAY[1] AS a", ") b"), MEMORY),
                new Case("string_agg", "SELECT string_agg(repeat('a', 1000), ',')" + ENDLESS, MEMORY),
                new Case("median", "SELECT median(n)" + ENDLESS, MEMORY),
                new Case("distinct values", "SELECT count(DISTINCT n * 1000003)" + ENDLESS, MEMORY),
                new Case("groups", "SELECT n" + ENDLESS + " GROUP BY n", MEMORY),
                new Case("sort", "SELECT n" + ENDLESS + " ORDER BY -n", MEMORY),
                new Case("many expressions", "SELECT 1" + chain(10_000, ", n * # + 1") + ENDLESS, MEMORY),
                new Case("many terms", "SELECT 1" + ENDLESS + " WHERE false" + chain(20_000, " OR n + # = 0"), MEMORY),
                new Case("FILL", "SELECT ts, count(*) FROM t SAMPLE BY 1n FILL(0)", "max_groups"),
                new Case(
                        "FILL in a view",
                        "CREATE MATERIALIZED VIEW v REFRESH AUTO AS SELECT ts, count(*) AS n FROM t SAMPLE BY 1n FILL(0)",
                        "max_groups"));
    }

    static List<Case> values() {
        return List.of(
                new Case("columns", "CREATE TABLE v (x INT" + chain(100_000, ", c# INT") + ")", "--max-columns"),
                new Case("text", "INSERT INTO t VALUES (now(), 1, '" + "a".repeat(2 << 20) + "')", "--max-text-size"),
                new Case("exponent", "SELECT 1e999999999::DECIMAL(9, 2)", "too large"),
                new Case("exponent in a text", "SELECT '1e-999999999'::DECIMAL(9, 2)", "not a valid number"),
                new Case("digits", "SELECT " + "9".repeat(4 << 20), "too large"),
                new Case("arrays in arrays", "SELECT '" + nest(DEEP, "{", "1", "}") + "'::INT[]", "one dimension"),
                new Case("open comments", "SELECT " + "/*".repeat(1 << 20), "not closed"),
                new Case("groups of a pattern", "SELECT 'a' ~ '" + nest(DEEP, "(", "a", ")") + "'", "20000 parts"),
                new Case("repeats of a pattern", "SELECT 'a' ~ '((a{1000}){1000}){1000}'", "20000 parts"),
                new Case("captures of a pattern", "SELECT 'a' ~ repeat('(a?)', 4000)", "100 groups"),
                new Case("slow pattern", SOON + "SELECT regexp_count(repeat('a', 1000000), 'a*b|a')", TIMEOUT),
                new Case(
                        "slow LIKE",
                        SOON + "SELECT repeat('a', 1000000) LIKE '%' || repeat('a_', 200000) || 'b%'",
                        TIMEOUT),
                new Case("endless series", SOON + "SELECT count(*)" + ENDLESS + " WHERE n < 0", TIMEOUT));
    }

    /** So many copies of a piece, each with its number for {@code #} and the one before for {@code @}. */
    static String chain(int count, String piece) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> piece.replace("#", Integer.toString(i)).replace("@", Integer.toString(i - 1)))
                .collect(joining());
    }

    private static String select(int levels, String before, String core, String after) {
        return "SELECT " + nest(levels, before, core, after) + " FROM t";
    }

    private static String nest(int levels, String before, String core, String after) {
        return before.repeat(levels) + core + after.repeat(levels);
    }
}
