package io.kdb.sql.print;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.BinaryOperator;
import io.kdb.sql.syntax.Expression;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PrinterTest {
    /** Each is canonical already, so it must come back unchanged. */
    private static final String CANONICAL = """
            SELECT time, date, timestamp, symbol, open, close, month, plan, rows, range, key, "from", "a b", "a""b", मूल्य FROM t
            SELECT a - (b - c), a - b - c, (a + b) * c, -(a + b), -(-1), a - -1, 2 ^ (3 ^ 4), a || b + 1, (a || b) + 1
            SELECT NOT a = b, (NOT a) = b, a OR b AND c, (a OR b) AND c, a = b IS NULL, a = (b IS NOT TRUE)
            SELECT a NOT BETWEEN 1 AND 2 AND b, a IN (1), a NOT IN (1, 2), ts IN '2026-09', ts NOT IN $1, a IN (SELECT 1)
            SELECT (a, b) IN ((1, 2)), (a, b) IN ((1, 2), (3, 4)), (a, b) < (1, 2), a > ALL (SELECT 1), NOT EXISTS (SELECT 1)
            SELECT a NOT ILIKE 'x!%' ESCAPE '!', a !~* 'x', a IS NOT DISTINCT FROM b, ts AT TIME ZONE 'UTC', 'it''s'
            SELECT CASE a WHEN 1 THEN 2 ELSE 3 END, CASE WHEN a THEN NULL END, CAST(a AS DECIMAL(10, 2)), INTERVAL '1 day'
            SELECT count(*), count(DISTINCT a) FILTER (WHERE b), string_agg(a, ',' ORDER BY b DESC NULLS LAST), left(a, 1)
            SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY a), extract(year FROM ts), current_date()
            SELECT lag(a) IGNORE NULLS OVER w, sum(a) OVER (), sum(a) OVER (w ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING) FROM t WINDOW w AS (PARTITION BY a ORDER BY b) QUALIFY a = 1
            SELECT DISTINCT ON (a) t.*, * FROM t GROUP BY a, 2 HAVING count(*) > 1 ORDER BY a NULLS FIRST LIMIT 1 OFFSET 2
            SELECT a FROM t WHERE b LATEST ON ts PARTITION BY a, b GROUP BY ALL
            SELECT a FROM t SAMPLE BY 2w WEEK START SUNDAY FROM '2026' TO '2027' FILL(NONE, NULL, PREV, PREV(a), LINEAR, -1) ALIGN TO CALENDAR TIME ZONE 'Asia/Kathmandu' WITH OFFSET '00:15'
            SELECT (array)[1], "array"(a), "exists"(a), "row"(a), "current_date"(a), a = "any"(b) FROM "lateral"(1)
            SELECT sum(a) OVER ("range" ROWS BETWEEN (unbounded) PRECEDING AND unbounded_by FOLLOWING)
            SELECT a FROM t SAMPLE BY 1m FILL((prev # -1), (none), (Linear), previous)
            SELECT a FROM (SELECT 1) TIMESTAMP(ts) AS s (ts) SAMPLE BY 1M ALIGN TO FIRST OBSERVATION
            SELECT 1 FROM a LEFT JOIN (b CROSS JOIN c) ON x FULL JOIN d USING (k) NATURAL RIGHT JOIN generate_series(1, 2) AS g (n)
            SELECT 1 FROM a ASOF JOIN b ON (k, l) TOLERANCE 5s LT JOIN c ON a.k = c.k ASOF JOIN d
            SELECT 1 FROM a WINDOW JOIN b ON (k) RANGE BETWEEN INTERVAL '5 seconds' PRECEDING AND CURRENT ROW EXCLUDE PREVAILING
            WITH a (x) AS (VALUES (1), (2)), b AS (SELECT 1) SELECT 1 UNION ALL SELECT 2 INTERSECT SELECT 3 EXCEPT SELECT 4
            (SELECT 1 UNION SELECT 2) INTERSECT (SELECT 3 LIMIT 1) EXCEPT (SELECT 4 EXCEPT SELECT 5) ORDER BY 1
            SELECT ((SELECT 1 LIMIT 1) UNION SELECT 2) FROM ((SELECT 1 LIMIT 1) UNION SELECT 2) AS u
            INSERT INTO t (a, b) VALUES (1, DEFAULT) ON CONFLICT (a) DO UPDATE SET b = excluded.b WHERE t.b < 1
            INSERT INTO t SELECT * FROM u ON CONFLICT DO NOTHING
            UPDATE t AS x SET a = 1, b = DEFAULT WHERE c
            EXPLAIN ANALYZE DELETE FROM t WHERE a
            CREATE TABLE IF NOT EXISTS t (ts TIMESTAMP NOT NULL DEFAULT now(), a INT GENERATED ALWAYS AS (1 + 2) STORED, PRIMARY KEY (ts), FOREIGN KEY (a) REFERENCES u (b) ON DELETE SET NULL) TIMESERIES(ts) PARTITION BY DAY KEY (a) TTL 30 DAYS DEDUP UPSERT KEYS(ts, a)
            ALTER TABLE t ADD COLUMN IF NOT EXISTS a INT DEFAULT 1
            ALTER TABLE t DROP COLUMN IF EXISTS a
            ALTER TABLE t RENAME COLUMN a TO b
            ALTER TABLE t DROP PARTITION LIST '2026-08-01', '2026-08-02'
            ALTER TABLE t DROP PARTITION WHERE ts < '2026'
            ALTER TABLE t SET KEY (a)
            DROP TABLE IF EXISTS t
            CREATE OR REPLACE CACHED VIEW v AS SELECT a FROM t REFRESH ON COMMIT
            CREATE MATERIALIZED VIEW IF NOT EXISTS v PARTITION BY MONTH TTL 1 YEAR REFRESH ON INSERT WITH BASE t KEY (a) LOOKBACK '5 days' AS (SELECT a FROM t) TIMESTAMP(ts)
            ALTER MATERIALIZED VIEW v SET TTL 2 WEEKS
            ALTER MATERIALIZED VIEW v MODIFY REFRESH AFTER 90 SECONDS RANDOMIZE FOR 5 SECONDS DEPENDS ON a, "b c" APPEND
            ALTER MATERIALIZED VIEW v MODIFY REFRESH AUTO ON MANUAL
            CREATE MATERIALIZED VIEW v TTL 9 DAYS REFRESH EVERY 1 DAY OFFSET 2 HOURS APPEND EMPTY AS SELECT now()
            CREATE MATERIALIZED VIEW v REFRESH AUTO ON SCHEDULE EVERY 1 HOUR AS SELECT a FROM t
            REFRESH MATERIALIZED VIEW v RANGE FROM '2026' TO '2027'
            REFRESH MATERIALIZED VIEW v FOR '2026' TO '2027'
            DROP MATERIALIZED VIEW IF EXISTS v
            DROP MATERIALIZED VIEW v CASCADE
            SYSTEM STOP VIEW v
            VERIFY MATERIALIZED VIEW v
            CREATE OR REPLACE MATERIALIZED VIEW v FORGET EXPIRED REFRESH AUTO AS SELECT a FROM t
            SYSTEM REFRESH VIEW v
            ROLLBACK TO SAVEPOINT s
            RELEASE SAVEPOINT s
            SET TIME ZONE 'Asia/Kathmandu'
            SHOW PARTITIONS FROM t
            CHECKPOINT
            UNLISTEN *
            COPY t (a, b) FROM STDIN (FORMAT CSV, HEADER MATCH, DELIMITER ';', NULL '', QUOTE '"', ESCAPE '"', FORCE_NULL (a))
            COPY t TO STDOUT (FORMAT TEXT, HEADER FALSE, DELIMITER '|', NULL 'nil')
            COPY (SELECT 1) TO STDOUT (FORMAT BINARY)
            """;

    /** Pairs of lines: as written, then canonical. */
    private static final String REWRITTEN = """
            select ALL A x, ((b)), +c, 1_000, a != ?, ? from T y inner join u on (a = b), v order by 1 asc limit all;
            SELECT A AS x, b, c, 1000, a <> $1, $2 FROM T AS y JOIN u ON a = b CROSS JOIN v ORDER BY 1
            SELECT -a::double precision, '1'::timestamp with time zone, INTERVAL '1' DAY, INTERVAL 2 hours, E'a\\x41\\''
            SELECT -CAST(a AS DOUBLE), CAST('1' AS TIMESTAMP), INTERVAL '1 day', INTERVAL '2 hours', 'aA'''
            SELECT a < ~any(b), a = (some(b))
            SELECT a < "any"(b) # -1, a = "some"(b)
            SELECT position('a' IN b), substring(a FOR 2), trim(LEADING 'x' FROM a), trim(a), overlay(a PLACING b FROM 1 FOR 2), CURRENT_TIMESTAMP
            SELECT strpos(b, 'a'), substring(a, 1, 2), ltrim(a, 'x'), btrim(a), overlay(a, b, 1, 2), now()
            SELECT SUM(a) OVER (ORDER BY ts RANGE '5' minute PRECEDING) /* a /* b */ c */ FROM t OFFSET 1 ROWS FETCH FIRST ROW ONLY -- d
            SELECT sum(a) OVER (ORDER BY ts RANGE BETWEEN INTERVAL '5 minutes' PRECEDING AND CURRENT ROW) FROM t LIMIT 1 OFFSET 1
            SELECT (a AND b) AND (c AND d) latest FROM t sample SAMPLE BY 5 minutes ALIGN TO CALENDAR
            SELECT a AND b AND c AND d AS latest FROM t AS sample SAMPLE BY 5m
            CREATE TABLE t (s SYMBOL CAPACITY 256 CACHE INDEX PRIMARY KEY, u INT NULL REFERENCES u) TIMESTAMP(ts) WAL TTL 1d
            CREATE TABLE t (s SYMBOL, u INT, PRIMARY KEY (s), FOREIGN KEY (u) REFERENCES u) TIMESERIES(ts) TTL 1 DAY
            CREATE TABLE t AS (SELECT * FROM u) TIMESTAMP(ts) PARTITION BY HOUR
            CREATE TABLE t TIMESERIES(ts) PARTITION BY HOUR AS SELECT * FROM u
            CREATE MATERIALIZED VIEW v REFRESH IMMEDIATE INCREMENTAL AS (SELECT a FROM t) PARTITION BY DAY
            CREATE MATERIALIZED VIEW v PARTITION BY DAY REFRESH ON INSERT AS SELECT a FROM t
            RENAME TABLE a TO b
            ALTER TABLE a RENAME TO b
            ALTER TABLE a SET TTL 0 DAYS
            ALTER TABLE a SET TTL NONE
            START TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY
            BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY
            SET NAMES 'UTF8'
            SET client_encoding = 'UTF8'
            create user ann role writer password 'x'
            CREATE USER ann WITH PASSWORD 'x' ROLE WRITER
            DEALLOCATE PREPARE ALL
            DEALLOCATE ALL
            SET SESSION Max_Groups TO 10
            SET max_groups = '10'
            RESET timezone
            SET TIME ZONE DEFAULT
            """;

    @Test
    void canonicalTextIsUnchanged() {
        CANONICAL.lines().forEach(sql -> assertEquals(sql, canonical(sql)));
    }

    @Test
    void otherSpellingsBecomeCanonical() {
        List<String> lines = REWRITTEN.lines().toList();
        for (int i = 0; i < lines.size(); i += 2) {
            assertEquals(lines.get(i + 1), canonical(lines.get(i)));
            assertEquals(lines.get(i + 1), canonical(lines.get(i + 1)));
        }
    }

    @Test
    void randomExpressionsKeepTheirShape() {
        Random random = new Random(7);
        for (int i = 0; i < 2000; i++) {
            Expression tree = Parser.expression(bracketedExpression(random, 4));
            String text = Printer.print(tree);
            assertEquals(shape(tree), shape(Parser.expression(text)), text);
        }
    }

    private static String bracketedExpression(Random random, int depth) {
        if (depth == 0) {
            return List.of("a", "1", "-2", "'x'").get(random.nextInt(4));
        }
        List<String> forms = List.of(
                "-?",
                "NOT ?",
                "? AND ?",
                "? OR ?",
                "? IS NULL",
                "?::INT",
                "? IN (?, ?)",
                "? BETWEEN ? AND ?",
                "? LIKE ?",
                "? LIKE ? ESCAPE ?",
                "? IN 'x'",
                "? = ANY (SELECT ?)",
                "? LIKE ALL (ARRAY[?])",
                "?[?:?]",
                "~?");
        BinaryOperator[] operators = BinaryOperator.values();
        String form = random.nextBoolean()
                ? forms.get(random.nextInt(forms.size()))
                : "? " + operators[random.nextInt(operators.length)].symbol() + " ?";
        while (form.contains("?")) {
            form = form.replaceFirst("\\?", "(" + bracketedExpression(random, random.nextInt(depth)) + ")");
        }
        return form;
    }

    private static String shape(Expression tree) {
        return tree.toString().replaceAll("line \\d+, column \\d+", "");
    }

    private static String canonical(String sql) {
        return Printer.print(Parser.statement(sql));
    }
}
