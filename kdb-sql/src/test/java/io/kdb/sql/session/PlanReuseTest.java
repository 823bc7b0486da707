package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.access.Identity;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Explain;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.sql.syntax.Query;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A text that comes again gets the plan that it had, and must give just what a new plan would. */
class PlanReuseTest extends SessionCase {
    private static final String TOTAL = "SELECT count(*), sum(qty) FROM ticks WHERE sym = 'A'";

    private Plan plan(String sql, Literal... parameters) {
        PreparedStatement prepared = owner.prepare(sql, List.of());
        try (Execution execution = new Execution(owner, "SELECT", sql, List.of(parameters))) {
            return prepared.plans()
                    .plan((Query) prepared.statement(), null, execution)
                    .plan();
        }
    }

    /** Each binding makes columns of its own. */
    private boolean isReused(String sql) {
        return plan(sql).outputs().equals(plan(sql).outputs());
    }

    private String steps(String sql) {
        return String.join("\n", Explain.lines(plan(sql)));
    }

    @Test
    void aPlanOutlastsCommitsAndReadsTheirRows() {
        Plan first = plan(TOTAL);
        assertThat(rows(owner, TOTAL)).containsExactly("0 NULL");
        run(owner, tick(5));
        assertThat(rows(engine.newSession(), TOTAL)).containsExactly("1 5");
        run(owner, "CHECKPOINT");
        run(owner, tick(2));
        run(owner, "DELETE FROM ticks WHERE qty = 5");
        assertThat(rows(owner, TOTAL)).containsExactly("1 2");
        assertThat(plan(TOTAL).outputs()).isEqualTo(first.outputs());
    }

    @Test
    void eachSessionReadsItsOwnSnapshotAndWrites() {
        SqlSession other = engine.newSession();
        run(owner, "BEGIN");
        run(owner, tick(1));
        run(other, tick(10));
        assertThat(rows(owner, TOTAL)).containsExactly("1 1");
        assertThat(rows(other, TOTAL)).containsExactly("1 10");
        run(owner, "ROLLBACK");
        assertThat(rows(owner, TOTAL)).containsExactly("1 10");
    }

    @Test
    void aMaterializedViewIsWaitedForAtEachRun() {
        for (int count = 1; count <= 20; count++) {
            run(owner, tick(1));
            assertThat(rows(owner, "SELECT qty FROM volume")).containsExactly("" + count);
        }
        assertThat(isReused("SELECT qty FROM volume")).isTrue();
    }

    @Test
    void aNameIsFollowedThroughEveryChangeOfItsMeaning() {
        String all = "SELECT * FROM t";
        run(owner, "CREATE TABLE t AS SELECT 1 AS a");
        assertThat(rows(owner, all)).containsExactly("1");
        run(owner, "ALTER TABLE t ADD COLUMN b LONG DEFAULT 2");
        assertThat(rows(owner, all)).containsExactly("1 2");
        run(owner, "ALTER TABLE t RENAME TO u");
        assertThat(attempt(owner, all)).startsWith("42P01");
        run(owner, "CREATE VIEW inner_view AS SELECT b FROM u");
        run(owner, "CREATE VIEW t AS SELECT * FROM inner_view");
        assertThat(rows(owner, all)).containsExactly("2");
        assertThat(isReused(all)).isTrue();
        run(owner, "CREATE OR REPLACE VIEW inner_view AS SELECT b + 1 AS b FROM u");
        assertThat(rows(owner, all)).containsExactly("3");
        run(owner, "DROP VIEW t");
        run(owner, "BEGIN");
        run(owner, "CREATE TABLE t AS SELECT 'mine' AS a");
        assertThat(rows(owner, all)).containsExactly("mine");
        assertThat(attempt(engine.newSession(), all)).startsWith("42P01");
        run(owner, "ROLLBACK");
        assertThat(attempt(owner, all)).startsWith("42P01");
    }

    @Test
    void theZoneAndTheRulesAreThoseOfEachRun() {
        String since = "SELECT count(*) FROM ticks WHERE ts >= '2026-01-01T00:00:00'";
        run(owner, "SET view_rewrite = off");
        run(owner, tick(1));
        assertThat(rows(owner, since)).containsExactly("1");
        run(owner, "SET timezone = 'America/New_York'");
        assertThat(rows(owner, since)).containsExactly("0");

        String optimized = steps(since);
        System.setProperty(RuleSwitches.PUSH_CONDITIONS.variable(), "1");
        try {
            assertThat(steps(since)).isNotEqualTo(optimized);
        } finally {
            System.clearProperty(RuleSwitches.PUSH_CONDITIONS.variable());
        }
        assertThat(steps(since)).isEqualTo(optimized);
        run(owner, "SET optimizer = off");
        assertThat(steps(since)).isNotEqualTo(optimized);
    }

    @Test
    void otherParametersGetAnotherPlan() {
        String sql = "SELECT count(*) FROM ticks WHERE qty > $1";
        Literal one = new Literal(1L, DataType.LONG);
        assertThat(plan(sql, one).outputs())
                .isEqualTo(plan(sql, one).outputs())
                .isNotEqualTo(plan(sql, new Literal(2L, DataType.LONG)).outputs());
    }

    @Test
    void aViewThatIsMadeLaterAnswersAndAJoinFollowsTheSizes() {
        String total = "SELECT sum(n) FROM big";
        String join = "SELECT count(*) FROM big JOIN few ON big.n = few.n";
        run(owner, "CREATE TABLE big (ts TIMESTAMP, n LONG) TIMESERIES(ts)");
        run(owner, "CREATE TABLE few AS SELECT n FROM generate_series(1, 100) g(n)");
        String whileEmpty = steps(join);
        run(owner, "INSERT INTO big SELECT '2026-01-01', n FROM generate_series(1, 10000) g(n)");
        assertThat(steps(join)).isNotEqualTo(whileEmpty).isEqualTo(steps(join + " "));

        assertThat(steps(total)).doesNotContain("sums");
        run(owner, "CREATE MATERIALIZED VIEW sums AS SELECT ts, sum(n) AS n FROM big SAMPLE BY 1d");
        assertThat(rows(owner, "SELECT n FROM sums")).containsExactly("50005000");
        assertThat(steps(total)).contains("sums");
        run(owner, "DROP MATERIALIZED VIEW sums");
        assertThat(rows(owner, total)).containsExactly("50005000");
    }

    @Test
    void aViewStandsInForItsTableOnlyWhileNothingHasChanged() {
        String total = "SELECT sum(n) FROM big";
        run(owner, "CREATE TABLE big (ts TIMESTAMP, n LONG) TIMESERIES(ts)");
        run(owner, "INSERT INTO big SELECT '2026-01-01', n FROM generate_series(1, 10000) g(n)");
        run(owner, "CREATE MATERIALIZED VIEW sums AS SELECT ts, sum(n) AS n FROM big SAMPLE BY 1d");
        run(owner, "SYSTEM STOP VIEW sums");
        for (int run = 0; run < 3; run++) {
            assertThat(rows(owner, total)).containsExactly("50005000");
        }

        run(owner, "BEGIN");
        run(owner, "INSERT INTO big VALUES ('2026-01-01', 1)");
        assertThat(rows(owner, total)).containsExactly("50005001");
        run(owner, "ROLLBACK");
        assertThat(rows(owner, total)).containsExactly("50005000");
        run(owner, "INSERT INTO big VALUES ('2026-01-01', 2)");
        assertThat(rows(owner, total)).containsExactly("50005002");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT qty FROM ticks WHERE ts < now()",
                "SELECT current_date",
                "SELECT * FROM recent",
                "SELECT * FROM kept",
                "SELECT qty FROM ticks LIMIT (random() * 9)::LONG",
                "SELECT current_user",
                "SELECT current_setting('timezone')",
                "SELECT 'ticks'::regclass",
                "SELECT count(*) FROM pg_class",
                "SELECT count(*) FROM materialized_views()",
                "SELECT (SELECT max(qty) FROM ticks)"
            })
    void whatMayDifferWithoutAChangeOfNamesIsPlannedAnew(String sql) {
        run(owner, "CREATE VIEW recent AS SELECT qty FROM ticks WHERE ts < now()");
        run(owner, "CREATE CACHED VIEW kept AS SELECT qty FROM ticks");
        assertThat(isReused(sql)).isFalse();
    }

    @Test
    void aKnownTextStillNeedsItsRole() {
        run(owner, "CREATE USER boss PASSWORD 'a long secret' ROLE admin");
        run(owner, "CREATE USER ann PASSWORD 'a long secret' ROLE reader");
        Identity ann = engine.accounts().find("ann").identity();
        SqlSession session = engine.newSession(ann);
        assertThat(attempt(session, TOTAL)).isEqualTo("ok");
        run(owner, "DROP USER ann");
        assertThat(attempt(session, TOTAL)).isNotEqualTo("ok");
    }

    @Test
    void onlyTheLatestShortQueriesAreKept() {
        Plan first = plan(TOTAL);
        Stream.iterate(0, n -> n + 1).limit(RecentQueries.MOST_QUERIES).forEach(n -> plan("SELECT " + n));
        assertThat(plan(TOTAL).outputs()).isNotEqualTo(first.outputs());
        assertThat(isReused(TOTAL + " ".repeat(RecentQueries.LONGEST_TEXT))).isFalse();
    }
}
