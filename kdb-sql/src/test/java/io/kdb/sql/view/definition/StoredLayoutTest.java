package io.kdb.sql.view.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.Transaction;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case gives a stored view another definition, as a release that bound its query differently would in effect. */
class StoredLayoutTest {
    private static final String CREATE = "CREATE MATERIALIZED VIEW v REFRESH AUTO AS ";

    @AutoClose
    private ViewDatabase database;

    @BeforeEach
    void open(@TempDir Path directory) {
        database = new ViewDatabase(directory, false);
        database.run("CREATE TABLE t (ts TIMESTAMP, sent TIMESTAMP, n LONG) TIMESERIES(ts)");
        database.run("INSERT INTO t VALUES ('2026-09-14', '2026-09-13', 2), ('2026-09-15', '2026-09-13', 1)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT ts, sum(n) AS n FROM t SAMPLE BY 1d | SELECT ts, avg(n) AS n FROM t SAMPLE BY 1d
            SELECT ts, sent FROM t                     | SELECT sent, ts FROM t
            SELECT n FROM t                            | SELECT n FROM t ORDER BY n
            """)
    void otherTypesAnotherTimeOrAnotherOrderIsRefused(String stored, String bound) {
        database.run(CREATE + stored);
        redefine(bound);
        assertThatThrownBy(() -> database.run("REFRESH MATERIALIZED VIEW v"))
                .hasMessageContaining("is stored with other types or in another order");
    }

    @Test
    void keptStatesAreNotReadAsRows() {
        database.run(CREATE + "SELECT sum(n) AS n FROM t");
        database.run("ALTER TABLE t DROP PARTITION LIST '2026-09-14'");
        redefine("SELECT sum(n) AS n FROM t WHERE n > (SELECT 0)");
        assertThatThrownBy(() -> database.run("REFRESH MATERIALIZED VIEW v"))
                .hasMessageContaining("was written by a release with other aggregates");
        assertThat(database.rows("SELECT n FROM v")).containsExactly("3");
    }

    private void redefine(String query) {
        try (Transaction transaction = database.engine().store().begin()) {
            Table view = transaction.snapshot().table("v");
            transaction.alterTable(view.id(), view.schema().withAttribute("materialized_view", CREATE + query));
            transaction.commit();
        }
        database.reopen();
    }
}
