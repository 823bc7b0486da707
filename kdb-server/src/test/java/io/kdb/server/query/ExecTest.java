package io.kdb.server.query;

import static io.kdb.server.TestServer.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.kdb.server.TestServer;
import io.kdb.server.TestServer.Response;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExecTest {
    private static final String[] FORM = {"Content-Type", "application/x-www-form-urlencoded"};
    private static final String FAILS_LATE =
            "SELECT CAST(CASE WHEN n < 300000 THEN '1' ELSE 'x' END AS INT) AS v FROM generate_series(1, 400000) g(n)";

    @AutoClose
    private static final TestServer SERVER = new TestServer();

    @Test
    void sqlComesAsAParameterAFormOrTheBody() {
        String sql = "SELECT 1 + 1 AS n, 'é&%' AS t";
        String expected = """
                {"columns":[{"name":"n","type":"LONG"},{"name":"t","type":"STRING"}],"dataset":[[2,"é&%"]],"count":1}
                """;
        assertThat(SERVER.get("/exec?query=" + encode(sql)).body()).isEqualTo(expected);
        assertThat(SERVER.post("/exec", sql).body()).isEqualTo(expected);
        assertThat(SERVER.post("/exec", sql, FORM).body()).isEqualTo(expected);
        assertThat(SERVER.post("/exec", "limit=5&query=" + encode(sql), FORM).body())
                .isEqualTo(expected);
    }

    @Test
    void severalStatementsGiveTheLastReplyAndAllNotices() {
        Response reply = SERVER.post("/exec", "COMMIT; SELECT 1; CREATE TABLE several (a INT);");
        assertThat(reply.body()).isEqualTo("""
                {"message":"table 'several' created","notices":["there is no transaction in progress"],"ddl":"OK"}
                """);
    }

    @Test
    void anErrorSaysWhereItIsAndWhatHadRun() {
        String sql = "CREATE TABLE partly (a INT); -- 😀\n  SELECT '😀',\r\n nope FROM partly; DROP TABLE partly";
        Response reply = SERVER.post("/exec", sql);
        JsonNode error = reply.json();
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.error()).startsWith("line 2, column 2: ").contains("nope");
        assertThat(error.get("position").asInt()).isEqualTo(sql.indexOf("nope"));
        assertThat(error.get("sqlstate").asText()).isEqualTo("42703");
        assertThat(error.get("completed").asInt()).isEqualTo(1);
        assertThat(SERVER.rows("SELECT count(*) FROM partly")).containsExactly("0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            limit=2                   | [[1],[2]]              | 2
            limit=0,2                 | [[1],[2]]              | 2
            limit=4096,4098           | [[4096],[4097],[4098]] | 3
            limit=9999,20000          | [[9999],[10000]]       | 2
            limit=0                   | []                     | 0
            limit=5,3                 | []                     | 0
            limit=3,3&count=true      | [[3]]                  | 10000
            """)
    void limitChoosesRows(String parameters, String dataset, long count) {
        JsonNode reply = SERVER.post("/exec?" + parameters, "SELECT * FROM generate_series(1, 10000)")
                .json();
        assertThat(reply.get("dataset")).hasToString(dataset);
        assertThat(reply.get("count").asLong()).isEqualTo(count);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /exec                             | there is no statement
            /exec?query=--                    | there is no statement
            /exec?query=SELECT+1&limit=-1     | limit is a number of rows
            /exec?query=SELECT+1&query=x      | given more than once
            /exec?query=SELECT+%27%FF%27      | not URL-encoded UTF-8
            /exp?query=SELECT+1&fmt=xls       | fmt is csv, spreadsheet, parquet or arrow
            /exp?query=SELECT+1&times=nanos   | CSV has every digit
            /exp?table=t&fmt=arrow&times=ms   | times is micros, nanos or truncate
            /exp?query=SELECT+1&table=t       | send only one of them
            /exp?table=t&format=parquet       | unknown parameter 'format'
            /exp?query=SELECT+1&delimiter=;   | unknown parameter 'delimiter'
            /exp?table=nope                   | view 'nope' does not exist
            /exp?query=SELECT+nope            | nope
            """)
    void aBadRequestIsToldWhy(String path, String reason) {
        Response reply = SERVER.get(path);
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.error()).contains(reason);
    }

    @Test
    void bytesThatAreNotUtf8AreRefused() {
        Response reply = SERVER.post("/exec", new byte[] {'S', 'E', 'L', 'E', 'C', 'T', '\'', (byte) 0xe9, '\''});
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.error()).isEqualTo("the SQL is not valid UTF-8");
    }

    @Test
    void aLongScriptRunsAsItArrives() {
        SERVER.sql("CREATE TABLE wordy (t STRING)");
        String script = ("INSERT INTO wordy VALUES ('" + "x".repeat(300_000) + "');").repeat(10) + "SELECT nope";
        assertThat(SERVER.post("/exec", script).json().get("position").asInt()).isEqualTo(script.indexOf("nope"));
        assertThat(SERVER.rows("SELECT count(*) FROM wordy")).containsExactly("10");
    }

    @Test
    void aTransactionLeftOpenIsAnError() {
        SERVER.sql("CREATE TABLE unfinished (a INT)");
        assertThat(SERVER.post("/exec", "BEGIN; INSERT INTO unfinished VALUES (1)")
                        .error())
                .contains("rolled back");
        SERVER.post("/exec", "BEGIN; INSERT INTO unfinished VALUES (2); COMMIT");
        assertThat(SERVER.rows("SELECT * FROM unfinished")).containsExactly("2");
    }

    @Test
    void aLateErrorCutsTheReplyOff() {
        assertThatThrownBy(() -> SERVER.post("/exec", FAILS_LATE)).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(() -> SERVER.post("/exp", FAILS_LATE)).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aClientThatAsksGetsALateErrorInPlaceOfTheCount() {
        JsonNode reply = SERVER.post("/exec?late_errors=true", FAILS_LATE).json();
        assertThat(reply.get("dataset")).isNotEmpty();
        assertThat(reply.get("error").asText()).contains("'x'");
        assertThat(reply.has("count")).isFalse();
    }

    @Test
    void anErrorInRowsThatNobodySeesStopsTheScript() {
        assertThat(SERVER.post("/exec", FAILS_LATE + "; SELECT 1").status()).isEqualTo(400);
    }

    @Test
    void csvIsExactUnlessItIsForASpreadsheet() {
        String sql = "SELECT '=1+1' AS \"@a\", -5 AS n, '' AS e, NULL AS z";
        Response plain = SERVER.post("/exp?filename=" + encode("a\"b é"), sql);
        assertThat(plain.body()).isEqualTo("@a,n,e,z\n=1+1,-5,\"\",\n");
        assertThat(plain.headers().firstValue("Content-Disposition"))
                .hasValue("attachment; filename*=UTF-8''a%22b%20%C3%A9.csv");
        assertThat(SERVER.post("/exp?fmt=spreadsheet", sql).body())
                .isEqualTo("\ufeff\"'@a\",\"n\",\"e\",\"z\"\n\"'=1+1\",-5,\"\",\n");
    }
}
