package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
        run(other, tick(4));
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
