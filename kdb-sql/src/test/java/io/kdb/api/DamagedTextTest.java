package io.kdb.api;

import static io.kdb.api.SmallDatabase.DAMAGED;
import static io.kdb.api.SmallDatabase.rows;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kdb.sql.access.Accounts;
import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.Transaction;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A text in the manifest that has the right checksum and makes no sense is reported as damage. */
class DamagedTextTest {
    private static final String SCHEMA = """
            CREATE TABLE names (sym SYMBOL PRIMARY KEY);
            CREATE TABLE t (ts TIMESTAMP, sym SYMBOL REFERENCES names, qty LONG DEFAULT 1,
                twice LONG GENERATED ALWAYS AS (2 * qty) STORED) TIMESERIES(ts) PARTITION BY DAY TTL 200 YEARS;
            CREATE MATERIALIZED VIEW bars AS SELECT ts, sum(qty) AS qty FROM t SAMPLE BY 1d;
            CREATE VIEW v AS SELECT 1;
            CREATE USER ann WITH PASSWORD 'secret' ROLE admin""";

    @TempDir
    Path directory;

    @BeforeEach
    void create() {
        run(SCHEMA);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t     | ttl               | 200 YEAS           | a TTL                 | SHOW CREATE TABLE t
            t     | ttl               | -20 YEAR           | a TTL                 | SHOW CREATE TABLE t
            t     | default.2         | 1 +                | a column's expression | INSERT INTO t (ts) VALUES (now())
            t     | generated.3       | 2 * (              | a column's expression | INSERT INTO t (ts) VALUES (now())
            t     | generated.3       | 2 * "9"            | a constraint          | INSERT INTO t (ts) VALUES (now())
            t     | foreignKey.0      | 1                  | a foreign key         | SHOW CREATE TABLE t
            t     | foreignKey.0      | 1 99 CASCADE       | a foreign key         | SHOW CREATE TABLE t
            names | primaryKey        | 9                  | a constraint          | INSERT INTO names VALUES ('A')
            bars  | materialized_view | CREATE MATERIALIZE | a materialized view   | REFRESH MATERIALIZED VIEW bars FULL
            bars  | materialized_view | SELECT 1           | a materialized view   | REFRESH MATERIALIZED VIEW bars FULL
            """)
    void inATablesAttribute(String name, String attribute, String text, String subject, String sql) {
        store(change -> {
            Table table = change.snapshot().table(name);
            change.alterTable(table.id(), table.schema().withAttribute(attribute, text));
        });
        assertDamage(subject, sql);
    }

    @ParameterizedTest
    @CsvSource({"PLAIN 0", "PLANE 0 1 vSELECT 1", "PLAIN 0 99 vSELECT 1", "PLAIN 0 1 vSELEKT 1"})
    void inAView(String text) {
        store(change -> change.setProperty("v", text));
        assertDamage("view 'v'", "SELECT * FROM v");
    }

    @ParameterizedTest
    @CsvSource({"ADMIN, ADMIT", "SCRAM, SCRAP", "' ann', ''", "(.+), '$1\n$1'"})
    void inAUser(String pattern, String replacement) {
        store(change -> {
            String users = change.snapshot().properties().get(Accounts.PROPERTY);
            change.setProperty(Accounts.PROPERTY, users.replaceFirst(pattern, replacement));
        });
        assertDamage("a user", "SELECT 1");
    }

    private void store(Consumer<Transaction> damage) {
        try (Store store = Store.open(directory, StoreOptions.defaults());
                Transaction change = store.begin()) {
            damage.accept(change);
            change.commit();
            store.checkpoint();
        }
    }

    /** From the statement, or already from opening the database. */
    private void assertDamage(String subject, String sql) {
        assertThatExceptionOfType(KdbException.class)
                .isThrownBy(() -> run(sql))
                .withMessageContaining("what it says of " + subject + " makes no sense")
                .extracting(KdbException::sqlState)
                .isEqualTo(DAMAGED);
    }

    private void run(String script) {
        try (Database database = Database.open(directory);
                Session session = database.session()) {
            for (String statement : script.split(";")) {
                rows(session, statement);
            }
        }
    }
}
