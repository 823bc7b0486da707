package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kinds of transaction that PostgreSQL's clients make. */
class ClientTransactionTest extends SessionCase {
    private static final String TOTAL = "SELECT coalesce(sum(qty), 0) FROM ticks";

    private String committedTotal() {
        try (SqlSession other = engine.newSession()) {
            return rows(other, TOTAL).getFirst();
        }
    }

    @Test
    void aSavepointFixesNoSnapshot() {
        run(owner, "BEGIN ISOLATION LEVEL READ COMMITTED");
        run(owner, "SAVEPOINT s");
        run(engine.newSession(), tick(1));
        assertThat(rows(owner, TOTAL)).containsExactly("1");
        assertThat(owner.holdsSnapshot()).isFalse();
        run(owner, tick(2));
        run(owner, "ROLLBACK TO s");
        run(owner, tick(4));
        run(owner, "COMMIT");
        assertThat(committedTotal()).isEqualTo("5");
    }

    @Test
    void goingBackToASavepointClosesLaterCursors() {
        run(owner, "BEGIN");
        run(owner, "DECLARE early CURSOR FOR SELECT 1");
        run(owner, "SAVEPOINT s");
        run(owner, tick(1));
        run(owner, "DECLARE late CURSOR FOR SELECT qty FROM ticks");
        run(owner, "ROLLBACK TO s");
        assertThat(rows(owner, "FETCH early")).containsExactly("1");
        assertThat(attempt(owner, "FETCH late")).startsWith("34000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LONG", "STRING", "SYMBOL", "DOUBLE", "DECIMAL(9, 2)"})
    void aLongRunOfInsertsStillFindsEveryKey(String type) {
        IntFunction<String> key = n -> "CAST(" + n + " AS " + type + ")";
        IntFunction<String> insert = n -> "INSERT INTO t VALUES (" + key.apply(n) + ")";
        run(owner, "CREATE TABLE t (k " + type + " PRIMARY KEY)");
        run(owner, "INSERT INTO t SELECT CAST(-n AS " + type + ") FROM generate_series(1, 2000) n");
        run(owner, "BEGIN");
        run(owner, "SAVEPOINT whole");
        run(owner, "DELETE FROM t WHERE k = " + key.apply(-1));
        for (int n = 2; n < 40; n++) {
            run(owner, insert.apply(-n) + " ON CONFLICT DO NOTHING");
            run(owner, insert.apply(n));
        }
        run(owner, "UPDATE t SET k = " + key.apply(77) + " WHERE k = " + key.apply(5));
        for (int n : new int[] {-2000, 2, 39, 77}) {
            assertThat(run(owner, insert.apply(n) + " ON CONFLICT DO NOTHING").tag(0))
                    .isEqualTo("INSERT 0 0");
        }
        run(owner, insert.apply(5));
        run(owner, "ROLLBACK TO whole");
        assertThat(attempt(owner, insert.apply(-1))).startsWith("23505");
    }

    @Test
    void anImplicitTransactionIsAllOrNothing() {
        owner.beginImplicit();
        run(owner, tick(1));
        run(owner, tick(2));
        assertThat(rows(owner, TOTAL)).containsExactly("3");
        assertThat(committedTotal()).isEqualTo("0");
        owner.endImplicit();
        assertThat(committedTotal()).isEqualTo("3");

        owner.beginImplicit();
        run(owner, "SET timezone = 'Asia/Tokyo'");
        run(owner, tick(4));
        assertThat(attempt(owner, "SELECT nothing")).startsWith("42703");
        owner.endImplicit();
        assertThat(owner.transactionStatus()).isEqualTo(TransactionStatus.IDLE);
        assertThat(committedTotal()).isEqualTo("3");
        assertThat(rows(owner, "SHOW timezone")).containsExactly("UTC");
    }

    @Test
    void beginTakesOverAnImplicitTransaction() {
        owner.beginImplicit();
        run(owner, tick(1));
        assertThat(run(owner, "BEGIN").notices()).isEmpty();
        owner.endImplicit();
        assertThat(owner.transactionStatus()).isEqualTo(TransactionStatus.OPEN);
        owner.failTransaction();
        assertThat(owner.transactionStatus()).isEqualTo(TransactionStatus.FAILED);
        assertThat(run(owner, "COMMIT").tag(0)).isEqualTo("ROLLBACK");
        assertThat(committedTotal()).isEqualTo("0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE ticks ADD COLUMN x INT",
                "CREATE VIEW v AS SELECT * FROM ticks",
                "SELECT * FROM volume",
                "SELECT * FROM kept"
            })
    void anImplicitTransactionSaysWhenItCommitsEarly(String sql) {
        run(owner, "CREATE CACHED VIEW kept AS SELECT qty FROM ticks");
        owner.beginImplicit();
        run(owner, tick(1));
        assertThat(run(owner, sql).notices()).singleElement().asString().contains("before this one were committed");
        run(owner, tick(2));
        owner.failTransaction();
        owner.endImplicit();
        assertThat(committedTotal()).isEqualTo("1");
    }

    @Test
    void aViewHoldsTheWritesOfTheSameMessage() {
        owner.beginImplicit();
        for (int total = 1; total <= 3; total++) {
            run(owner, tick(1));
            assertThat(rows(owner, "SELECT qty FROM volume")).containsExactly(String.valueOf(total));
        }
        owner.endImplicit();
    }

    @Test
    void readCommittedFollowsOthersUntilItWrites() {
        SqlSession other = engine.newSession();
        run(owner, "BEGIN ISOLATION LEVEL READ COMMITTED");
        assertThat(rows(owner, TOTAL)).containsExactly("0");
        run(other, tick(1));
        assertThat(rows(owner, "SELECT qty FROM volume")).containsExactly("1");
        run(owner, tick(2));
        assertThat(run(owner, TOTAL).notices()).isEmpty();
        run(other, tick(4));
        assertThat(run(owner, TOTAL).notices()).singleElement().asString().contains("COMMIT to see");
        assertThat(rows(owner, TOTAL)).containsExactly("3");
    }

    @Test
    void anAppenderJoinsTheTransaction() {
        run(owner, "BEGIN");
        run(owner, "CREATE TABLE t (k LONG PRIMARY KEY)");
        try (RowAppender appender = owner.appender("t")) {
            append(appender, 10_000);
            assertThat(appender.commit()).isEqualTo(10_000);
        }
        assertThat(rows(owner, "SELECT count(*) FROM t")).containsExactly("10000");
        run(owner, "ROLLBACK");
        assertThat(attempt(owner, "SELECT * FROM t")).startsWith("42P01");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void halfOfAnAppendersRowsAreNeverCommitted(boolean closes) {
        run(owner, "CREATE TABLE t (k LONG)");
        run(owner, "BEGIN");
        RowAppender appender = owner.appender("t");
        append(appender, 10_000);
        if (closes) {
            appender.close();
            assertThat(run(owner, "COMMIT").tag(0)).isEqualTo("ROLLBACK");
        } else {
            assertThat(attempt(owner, "COMMIT")).contains("an appender was still writing");
            assertThatThrownBy(appender::commit).hasMessageContaining("began or ended");
        }
        assertThat(rows(owner, "SELECT count(*) FROM t")).containsExactly("0");
    }

    private static void append(RowAppender appender, int rows) {
        for (int i = 0; i < rows; i++) {
            appender.setLong(0, i);
            appender.endRow();
        }
    }

    @Test
    void aZoneFromTheFirstMessageHasPostgresSignAndOutlastsReset() {
        owner.options().startWith("TimeZone", "GMT-05:45");
        run(owner, "RESET ALL");
        assertThat(owner.options().reported()).containsEntry("TimeZone", "+05:45");
    }
}
