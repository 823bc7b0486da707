package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.expr.Literal;
import io.kdb.store.column.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreparedStatementTest extends SessionCase {
    private static List<Literal> texts(String... values) {
        return Stream.of(values)
                .map(value -> new Literal(value, DataType.STRING))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INSERT INTO ticks VALUES ($1, $2, $3, $4)                       | TIMESTAMP STRING DECIMAL LONG |
            INSERT INTO ticks (qty, ts) VALUES ($2, $1::TIMESTAMP), ($3, $4) | TIMESTAMP LONG LONG TIMESTAMP |
            INSERT INTO ticks (ts) VALUES (to_timestamp($1, 'YYYY'))        | STRING                        |
            UPDATE ticks SET qty = $1 WHERE ts BETWEEN $2 AND $3            | LONG TIMESTAMP TIMESTAMP      |
            DELETE FROM ticks WHERE qty IN ($1, $2) OR $3                   | LONG LONG BOOLEAN             |
            SELECT sym, qty * $1 FROM ticks LIMIT $2                        | LONG LONG                     | SYMBOL LONG
            SELECT $1, $2::DOUBLE FROM ticks WHERE qty > $1                 | LONG DOUBLE                   | LONG DOUBLE
            SELECT qty FROM volume WHERE ts > now() - $2::INTERVAL          | STRING INTERVAL               | LONG
            SELECT qty FROM ticks WHERE ts > now() - $1                     | INTERVAL                      | LONG
            SELECT ts - $1 FROM ticks                                       | TIMESTAMP                     | INTERVAL
            SELECT qty FROM ticks WHERE qty = ANY($1)                       | ARRAY                         | LONG
            EXPLAIN SELECT * FROM ticks WHERE ts > $1                       | TIMESTAMP                     | STRING
            CANCEL QUERY $1                                                 | LONG                          |
            SHOW timezone                                                   |                               | STRING
            SELECT set_config('timezone', 'Asia/Tokyo', false)              |                               | STRING
            """)
    void describingFindsTheTypesAndRunsNothing(String sql, String parameters, String columns) {
        Description found = owner.prepare(sql, List.of()).describe();
        assertThat(kinds(found.parameters())).isEqualTo(parameters);
        assertThat(kinds(found.types())).isEqualTo(columns);
        assertThat(found.hasRows()).isEqualTo(columns != null);
        assertThat(rows(owner, "SELECT count(*), current_setting('timezone') FROM ticks"))
                .containsExactly("0 UTC");
    }

    private static String kinds(List<DataType> types) {
        return types.isEmpty()
                ? null
                : types.stream().map(type -> type.kind().name()).collect(Collectors.joining(" "));
    }

    @Test
    void aDeclaredTypeWinsButTextStaysOpen() {
        PreparedStatement query =
                owner.prepare("SELECT qty * $1 FROM ticks WHERE ts > $2", List.of(DataType.DOUBLE, DataType.STRING));
        assertThat(query.describe().parameters()).containsExactly(DataType.DOUBLE, DataType.TIMESTAMP);
        assertThat(query.describe().types()).containsExactly(DataType.DOUBLE);
    }

    @Test
    void textLosesNoDigitAndMayLieBeyondAllTimestamps() {
        run(owner, tick(1));
        PreparedStatement delete = owner.prepare("DELETE FROM ticks WHERE px > $1 AND ts < $2", List.of());
        delete.describe();
        assertThat(delete.execute(texts("0.9999", "9999-01-01")).tag(0)).isEqualTo("DELETE 1");
        assertThatThrownBy(() -> delete.execute(texts("1", "soon"))).hasMessageStartingWith("parameter $2: ");
    }

    @Test
    void aResultKeepsItsDescribedTypesOrFails() {
        run(owner, "CREATE TABLE t (x LONG)");
        PreparedStatement query = owner.prepare("SELECT * FROM t", List.of());
        query.describe();
        run(owner, "DROP TABLE t");
        run(owner, "CREATE TABLE t (x INT)");
        assertThat(((Reply.Rows) query.execute(List.of())).types()).containsExactly(DataType.LONG);
        run(owner, "DROP TABLE t");
        run(owner, "CREATE TABLE t (x DOUBLE)");
        assertThatThrownBy(() -> query.execute(List.of())).hasMessageContaining("must not change result type");
    }

    @Test
    void describingSeesItsTransactionsTablesAndFixesNoSnapshot() {
        run(owner, "BEGIN");
        owner.prepare("SELECT * FROM ticks", List.of()).describe();
        run(engine.newSession(), tick(1));
        run(owner, "CREATE TABLE t (x BOOLEAN)");
        assertThat(owner.prepare("INSERT INTO t VALUES ($1)", List.of())
                        .describe()
                        .parameters())
                .containsExactly(DataType.BOOLEAN);
        assertThat(rows(owner, "SELECT qty FROM ticks")).containsExactly("1");
    }

    @Test
    void repliesHavePostgresTags() {
        List<String> tags = Stream.of(
                        "BEGIN",
                        "CREATE TABLE t (k INT PRIMARY KEY)",
                        "INSERT INTO t VALUES (1), (2)",
                        "INSERT INTO t VALUES (2), (3) ON CONFLICT DO NOTHING",
                        "UPDATE t SET k = 9 WHERE k = 3",
                        "SELECT * FROM t",
                        "COMMIT",
                        "DISCARD ALL")
                .map(sql -> run(owner, sql).tag(3))
                .toList();
        assertThat(tags)
                .containsExactly(
                        "BEGIN",
                        "CREATE TABLE",
                        "INSERT 0 2",
                        "INSERT 0 1",
                        "UPDATE 1",
                        "SELECT 3",
                        "COMMIT",
                        "DISCARD ALL");
    }

    @Test
    void deallocateRemovesTheClientsStatements() {
        Set<String> names = new HashSet<>(Set.of("S_1", "S_2"));
        owner.deallocateFrom(names);
        run(owner, "DEALLOCATE \"S_1\"");
        assertThat(names).containsExactly("S_2");
        assertThat(attempt(owner, "DEALLOCATE S_1")).startsWith("26000");
        run(owner, "DISCARD ALL");
        assertThat(names).isEmpty();
    }
}
