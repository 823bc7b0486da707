package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.server.TestServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

class JdbcCopyTest {
    private static final String COLUMNS =
            " (time TIMESTAMP, symbol SYMBOL, note VARCHAR, price DOUBLE, fee DECIMAL(10,2), lots INT DEFAULT 7, buy BOOLEAN)";

    private final TestServer server = new TestServer();
    private Connection connection;
    private CopyManager copy;

    @BeforeEach
    void connect() throws SQLException {
        server.sql(
                "CREATE TABLE t" + COLUMNS + " TIMESTAMP(time) PARTITION BY DAY",
                "CREATE TABLE n (id INT, note VARCHAR)");
        connection = server.connect();
        copy = connection.unwrap(PGConnection.class).getCopyAPI();
    }

    @AfterEach
    void close() throws SQLException {
        try (server) {
            connection.close();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "(FORMAT csv)",
                "WITH CSV HEADER",
                "(FORMAT binary)",
                "WITH DELIMITER AS '|' NULL AS 'nil'",
                "(FORMAT 'csv', HEADER true, DELIMITER ';', NULL 'NA', QUOTE '''', ESCAPE '\\')"
            })
    void whatGoesOutComesBackTheSame(String options) throws Exception {
        server.sql("CREATE TABLE u" + COLUMNS, """
                INSERT INTO t VALUES
                  ('2026-09-10T09:15:30.123456Z', 'NA', E'a\\tb\\nc\\r"d",;|''\\\\ é😀', 0.1, -12.5, 1, true),
                  ('2026-09-11', '\\.', '', -1e300, 0, NULL, false),
                  ('2026-09-12', NULL, '\\N', NULL, NULL, -2147483647, NULL)""");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(copy.copyOut("COPY t TO STDOUT " + options, out)).isEqualTo(3);
        assertThat(copy.copyIn("COPY u FROM STDIN " + options, new ByteArrayInputStream(out.toByteArray())))
                .isEqualTo(3);
        assertThat(server.rows("SELECT * FROM u")).isEqualTo(server.rows("SELECT * FROM t"));
    }

    @Test
    void writesWhatPostgresWrites() throws Exception {
        server.sql("INSERT INTO n VALUES (1, E'a\\tb,\"c\"'), (2, ''), (3, NULL)");
        assertThat(out("COPY n TO STDOUT")).isEqualTo("1\ta\\tb,\"c\"\n2\t\n3\t\\N\n");
        assertThat(out("COPY n (note, id) TO STDOUT CSV HEADER"))
                .isEqualTo("note,id\n\"a\tb,\"\"c\"\"\",1\n\"\",2\n,3\n");
        assertThat(out("COPY (SELECT max(id) FROM n) TO STDOUT (FORMAT csv, FORCE_QUOTE *)"))
                .isEqualTo("\"3\"\n");
    }

    @Test
    void readsEscapesAndTheEndMark() throws Exception {
        in("COPY n FROM STDIN", "1\t\\101\\x42\\\\N\r\n2\t\\N\n\\.\n");
        in("COPY n FROM STDIN (FORMAT csv, HEADER MATCH, FORCE_NULL (id), FORCE_NOT_NULL (note))", "id,note\n\"\",");
        assertThat(server.rows("SELECT * FROM n")).containsExactly("1|AB\\N", "2|null", "null|");
    }

    @Test
    void keepsNanosecondsAndFillsDefaults() throws Exception {
        in("COPY t (symbol, time) FROM STDIN CSV", "A,2026-09-10T09:15:30.123456789Z\n");
        assertThat(server.rows("SELECT time, lots FROM t")).containsExactly("2026-09-10T09:15:30.123456789Z|7");
        assertThat(out("COPY t (time) TO STDOUT")).contains(":30.123456789+");
    }

    @Test
    void leavesOutGeneratedColumns() throws Exception {
        server.sql("CREATE TABLE g (a INT, twice INT GENERATED ALWAYS AS (a * 2) STORED)");
        in("COPY g FROM STDIN", "4\n");
        assertThat(server.rows("SELECT * FROM g")).containsExactly("4|8");
        assertThat(out("COPY g TO STDOUT")).isEqualTo("4\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,a   | 22P02 | COPY line 10001, column 'id': 'x' is not a valid INT
            1     | 22P04 | COPY line 10001, column 'note': the row ends before this column
            1,a,b | 22P04 | COPY line 10001: the row has more fields than the 2 column(s)
            1,"a  | 22P04 | COPY line 10001: a quote is never closed
            \\.   | 22P04 | COPY line 10001: more data follows the mark of its end
            """)
    void aBadLineIsNamedAndNothingIsStored(String line, String state, String message) throws Exception {
        String good = "1,a\n".repeat(10_000);
        assertThatThrownBy(() -> in("COPY n FROM STDIN CSV", good + line + "\n" + good))
                .hasMessageContaining(message)
                .hasFieldOrPropertyWithValue("SQLState", state);
        assertThat(out("COPY n TO STDOUT")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            COPY n FROM 'ticks.csv'                         | 0A000
            COPY n FROM STDIN (ENCODING 'latin1')           | 0A000
            COPY n FROM STDIN (DELIMITER ',,')              | 22023
            COPY n FROM STDIN (QUOTE '"')                   | 22023
            COPY n FROM STDIN (FORMAT csv, NULL ',')        | 22023
            COPY n FROM STDIN (FORMAT csv, FORMAT csv)      | 42601
            COPY n FROM STDIN (FORMAT csv, FORCE_NULL (x))  | 42P10
            COPY n FROM STDIN (FORMAT csv, HEADER MATCH)    | 22P04
            COPY n FROM STDIN (FORMAT binary)               | 22P04
            COPY n (nothing) FROM STDIN                     | 42703
            COPY nothing FROM STDIN                         | 42P01
            """)
    void refuses(String sql, String state) {
        assertThatThrownBy(() -> in(sql, "1,a\n")).hasFieldOrPropertyWithValue("SQLState", state);
    }

    @Test
    void joinsATransaction() throws Exception {
        connection.setAutoCommit(false);
        in("COPY n FROM STDIN", "1\ta\n");
        assertThat(out("COPY n TO STDOUT")).isEqualTo("1\ta\n");
        connection.rollback();
        in("COPY n FROM STDIN", "2\tb\n");
        assertThat(server.rows("SELECT * FROM n")).isEmpty();
        connection.commit();
        assertThat(server.rows("SELECT * FROM n")).containsExactly("2|b");
        connection.createStatement().execute("SET TRANSACTION READ ONLY");
        assertThatThrownBy(() -> in("COPY n FROM STDIN", "3\tc\n")).hasFieldOrPropertyWithValue("SQLState", "25006");
    }

    @Test
    void aClientMayGiveUp() throws Exception {
        CopyIn rows = copy.copyIn("COPY n FROM STDIN");
        rows.writeToCopy("1\ta\n".getBytes(StandardCharsets.UTF_8), 0, 4);
        rows.cancelCopy();
        assertThat(out("COPY n TO STDOUT")).isEmpty();
    }

    @Test
    void needsThePort() {
        assertThatThrownBy(() -> server.sql("COPY n TO STDOUT")).hasMessageContaining("only over the PostgreSQL port");
    }

    private void in(String sql, String rows) throws SQLException, IOException {
        copy.copyIn(sql, new StringReader(rows));
    }

    private String out(String sql) throws SQLException, IOException {
        StringWriter text = new StringWriter();
        copy.copyOut(sql, text);
        return text.toString();
    }
}
