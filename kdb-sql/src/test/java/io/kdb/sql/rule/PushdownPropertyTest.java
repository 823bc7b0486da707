package io.kdb.sql.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.KdbException;
import io.kdb.api.Settings;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Random queries over random stacks of views give the same rows with each rule off, and with all of them off. Every view
 * has the columns of the table, so that any can read any other.
 */
class PushdownPropertyTest {
    private static final int STACKS = Integer.getInteger("stacks", 25);
    private static final int QUERIES_PER_STACK = 3;
    private static final int DAYS = 30;

    /** Each reads the view below it as {@code $}. The LIMIT and the ranks order by all columns, so ties are alike. */
    private static final List<String> VIEWS = List.of(
            "SELECT ts, sym, broker, qty FROM $ WHERE ?",
            "SELECT ts, sym, broker % 3 AS broker, qty + 1 AS qty FROM $",
            "SELECT ts + INTERVAL '5 hours' AS ts, sym, broker, qty FROM $",
            "SELECT date_trunc('day', ts) AS ts, sym, broker, sum(qty) AS qty FROM $ GROUP BY 1, 2, 3",
            "SELECT date_trunc('week', ts) AS ts, sym, broker, max(qty) AS qty FROM $ GROUP BY 1, 2, 3",
            "SELECT ts, sym, min(broker) AS broker, count(*) AS qty FROM $ GROUP BY ts, sym HAVING sum(qty) > 9",
            "SELECT ts, sym, broker, lag(qty) OVER (PARTITION BY sym ORDER BY ts) AS qty FROM $",
            "SELECT ts, sym, broker, qty - lag(qty) OVER (PARTITION BY broker, sym ORDER BY ts) AS qty FROM $",
            "SELECT ts, lag(sym) OVER w AS sym, broker, lag(qty, 1) OVER w AS qty FROM $"
                    + " WINDOW w AS (PARTITION BY broker ORDER BY ts, sym, qty)",
            "SELECT ts, sym, broker, lag(qty) OVER (ORDER BY ts, sym, broker, qty) AS qty FROM $",
            "SELECT ts, sym, broker, lead(qty) OVER (PARTITION BY sym ORDER BY ts, broker, qty) AS qty FROM $",
            "SELECT ts, sym, broker, rank() OVER (PARTITION BY ts ORDER BY qty DESC) AS qty FROM $",
            "SELECT ts, sym, broker, sum(qty) OVER (PARTITION BY date_trunc('day', ts), sym) AS qty FROM $",
            "SELECT ts, sym, broker, row_number() OVER (PARTITION BY sym ORDER BY qty, ts, broker) AS qty FROM $",
            "SELECT a.ts, s.sector AS sym, a.broker, a.qty FROM $ a JOIN sectors s ON a.sym = s.sym",
            "SELECT b.ts, a.sym, a.broker, b.qty - a.qty AS qty FROM $ a JOIN totals b ON a.ts = b.ts AND a.sym = b.sym",
            "SELECT a.ts, a.sym, a.broker, b.qty FROM $ a LEFT JOIN totals b ON a.ts = b.ts AND a.sym = b.sym",
            "SELECT b.ts, b.sym, a.broker, a.qty FROM totals b LEFT JOIN $ a ON a.ts = b.ts AND a.sym = b.sym",
            "SELECT a.ts, b.sym, a.broker, b.qty FROM $ a FULL JOIN totals b ON a.ts = b.ts AND a.sym = b.sym",
            "SELECT ts, sym, broker, qty FROM $ UNION ALL SELECT ts, sym, 0, qty FROM totals",
            "SELECT ts, sym, broker, qty FROM $ ORDER BY qty, ts, sym, broker LIMIT 3000");

    private static final List<String> CONDITIONS = List.of(
            "ts IN @",
            "ts = @",
            "ts >= @",
            "ts > @",
            "ts BETWEEN @ AND '2026-09-24'",
            "ts < @",
            "(ts = @ OR ts IN @)",
            "sym = 's1'",
            "sym IN ('s2', 'rare', 'x1')",
            "sym IS NULL",
            "broker BETWEEN 1 AND 2",
            "broker + 1 <> 2",
            "qty <= 3",
            "qty IS NULL");

    private static final List<String> QUERIES = List.of(
            "SELECT ts, sym, broker, qty FROM $ WHERE ?",
            "SELECT ts, sym FROM $ WHERE ? AND ?",
            "SELECT sym, count(*), sum(qty) FROM $ GROUP BY sym",
            "SELECT ts, sum(qty), max(broker) FROM $ WHERE ? GROUP BY ts",
            "SELECT count(*), sum(qty * broker) FROM $ WHERE ? AND ?",
            "SELECT s.sector, sum(v.qty) FROM (SELECT * FROM $ WHERE ?) v JOIN sectors s ON v.sym = s.sym GROUP BY 1");

    private final Random random = new Random(Long.getLong("seed", 11));
    private int tooLarge;

    @Test
    void noRuleChangesTheRows() {
        Set<String> plans = new HashSet<>();
        // So small a limit cuts even this table into several slices. The plain way to an answer needs a larger one.
        try (Ticks small = loaded(3 << 20);
                Ticks large = loaded(1 << 30)) {
            for (int stack = 0; stack < STACKS; stack++) {
                List<String> views = randomViews(stack);
                views.forEach(small::run);
                views.forEach(large::run);
                for (int i = 0; i < QUERIES_PER_STACK; i++) {
                    String query = filled(pick(QUERIES), "v" + stack + "_" + views.size());
                    check(query, small, large, String.join(";\n", views) + ";\n" + query);
                    plans.addAll(large.rows("EXPLAIN " + query));
                }
            }
        }
        assertThat(tooLarge).isLessThan(STACKS * QUERIES_PER_STACK / 4);
        assertThat(String.join("\n", plans))
                .contains("condition(s) into view", "after its windows", "windows read first", "grouped first");
    }

    private void check(String query, Ticks small, Ticks large, String description) {
        List<String> expected = Ticks.without(List.of(RuleSwitches.values()), () -> sorted(large, query));
        assertThat(sorted(large, query)).as(description).isEqualTo(expected);
        for (RuleSwitches rule : RuleSwitches.values()) {
            assertThat(Ticks.without(List.of(rule), () -> sorted(large, query)))
                    .as("%s%nwith %s", description, rule.variable())
                    .isEqualTo(expected);
        }
        try {
            assertThat(sorted(small, query)).as("%s%nin slices", description).isEqualTo(expected);
        } catch (KdbException refused) {
            assertThat(refused).as(description).hasMessageContaining("max_result_memory");
            tooLarge++;
        }
    }

    private static List<String> sorted(Ticks ticks, String query) {
        return ticks.rows(query).stream().sorted().toList();
    }

    private List<String> randomViews(int stack) {
        List<String> views = new ArrayList<>();
        String below = pick(List.of("t", "daily"));
        for (int level = 1, levels = random.nextInt(1, 4); level <= levels; level++) {
            String name = "v" + stack + "_" + level;
            views.add("CREATE VIEW " + name + " AS " + filled(pick(VIEWS), below));
            below = name;
        }
        return views;
    }

    private String filled(String template, String source) {
        String text = Pattern.compile("\\?").matcher(template).replaceAll(_ -> pick(CONDITIONS));
        return Pattern.compile("@")
                .matcher(text)
                .replaceAll(_ -> "'" + LocalDate.of(2026, 9, random.nextInt(1, DAYS + 1)) + "'")
                .replace("$", source);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Ticks with equal times, NULLs, a symbol that trades seldom, and late rows in the tail. */
    private static Ticks loaded(long memoryBytes) {
        Ticks ticks = new Ticks(Settings.defaults().withThreads(3).withMaxResultMemory(memoryBytes));
        String insert =
                "INSERT INTO t SELECT TIMESTAMP '2026-09-01' + i * 7919 % " + DAYS * 8 + " * INTERVAL '3 hours',"
                        + " CASE WHEN i % 1499 = 0 THEN 'rare' WHEN i % 53 > 0 THEN 's' || i * i % 19 END,"
                        + " nullif(i * 31 % 17 % 5, 4), nullif(i * 13 % 41, 7) FROM generate_series";
        ticks.run(insert + "(1, 8000) i");
        ticks.checkpoint();
        ticks.run(insert + "(8001, 9000) i");
        ticks.run("CREATE VIEW daily AS " + VIEWS.get(3).replace("$", "t"));
        ticks.run("CREATE VIEW totals AS SELECT date_trunc('day', ts) AS ts, sym, sum(qty) AS qty FROM t"
                + " WHERE broker < 3 GROUP BY 1, 2");
        return ticks;
    }
}
