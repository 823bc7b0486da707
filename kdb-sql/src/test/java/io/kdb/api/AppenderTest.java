package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AppenderTest {
    private Database db;
    private Session session;
    private Appender appender;

    @BeforeEach
    void open() {
        db = Database.temporary(Settings.defaults());
        session = db.session();
        session.execute("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty INT) TIMESERIES(ts)");
        appender = session.appender("T");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void rowsAppearAtCommitAndNotBefore() {
        add(10_000);
        assertThat(firstRow("SELECT count(*) FROM t")).isEqualTo("0");
        assertThat(appender.commit()).isEqualTo(10_000);
        assertThat(appender.commit()).isZero();
        add(3);
        assertThat(appender.commit()).isEqualTo(3);
        add(5_000);
        appender.close();
        assertThat(firstRow("SELECT count(*), count(sym), count(px) FROM t")).isEqualTo("10003 3335 0");
        assertThatThrownBy(appender::endRow).hasMessage("the appender is closed");
    }

    @Test
    void valuesAreConvertedOrRefused() {
        appender.setString(0, "2026-09-14T10:00:00+01:00");
        appender.setLong(2, 3);
        appender.setObject(3, 4);
        assertThatThrownBy(() -> appender.setLong(3, 1L << 31))
                .isInstanceOf(KdbException.class)
                .hasMessageContaining("column 'qty'");
        assertThatThrownBy(() -> appender.setString(2, "dear")).hasMessageContaining("column 'px'");
        assertThatThrownBy(() -> appender.setLong(0, 1)).hasMessageContaining("use setTimestamp()");
        assertThatThrownBy(() -> appender.setLong(4, 1)).hasMessageContaining("columns 0 to 3");
        assertThatThrownBy(appender::commit).hasMessageContaining("call endRow()");
        appender.endRow();
        appender.commit();
        assertThat(firstRow("SELECT ts, sym, px = 3, qty FROM t")).isEqualTo("2026-09-14T09:00:00.000Z null true 4");
    }

    @Test
    void aFailedCommitDiscardsItsRowsAndSaysSo() {
        add(5_000);
        appender.endRow();
        assertThatThrownBy(appender::commit)
                .hasMessageContaining("5001 row(s)")
                .hasMessageContaining("column 'ts' cannot be NULL");
        add(2);
        assertThat(appender.commit()).isEqualTo(2);
        assertThat(firstRow("SELECT count(*) FROM t")).isEqualTo("2");
    }

    @Test
    void rowsNeverGoIntoAnotherShapeOfTableOrAView() {
        session.execute("CREATE MATERIALIZED VIEW v AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 1m)");
        assertThatThrownBy(() -> session.appender("v")).hasMessageContaining("is a materialized view");
        session.execute("DROP MATERIALIZED VIEW v");
        session.execute("DROP TABLE t");
        session.execute("CREATE TABLE t (a LONG, b STRING, c DOUBLE, d LONG)");
        add(1);
        assertThatThrownBy(appender::commit).hasMessageContaining("the columns of table 't' have changed");
    }

    private void add(int rows) {
        for (int i = 0; i < rows; i++) {
            appender.setTimestamp(0, i);
            if (i % 3 == 0) {
                appender.setString(1, "AAA");
            }
            appender.endRow();
        }
    }

    private String firstRow(String sql) {
        try (Result result = session.execute(sql)) {
            assertThat(result.next()).isTrue();
            return IntStream.range(0, result.columns().size())
                    .mapToObj(result::getString)
                    .collect(Collectors.joining(" "));
        }
    }
}
