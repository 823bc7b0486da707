package io.kdb.sql.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.QueryBody;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
    /** Pairs of lines: a statement, then its error. */
    private static final String ERRORS = """
            SELEC 1
            line 1, column 1: expected a statement such as SELECT, INSERT, CREATE or SHOW, found 'SELEC'
            SELECT a, FROM t
            line 1, column 11: expected an expression, found 'FROM'
            SELECT (1
            line 1, column 10: expected ')', found the end of the statement
            SELECT 'a
            line 1, column 8: the string that starts here is not closed with '
            SELECT 1 /* a
            line 1, column 10: the comment that starts here is not closed with */
            SELECT '😀' @
            line 1, column 12: unexpected character '@'
            SELECT 1; SELECT 2
            line 1, column 11: only one statement can be given here
            SELECT ?, $1
            line 1, column 11: parameters are written either all as ? or all as $1, $2, ...
            SELECT $99999999999
            line 1, column 8: parameters are numbered from 1 to 65535
            SELECT a FROM t SAMPLE BY 1.5h
            line 1, column 27: '1.5h' is not a span of time: write a whole number and one of the units n, U, T, s, m, h, d, w, M, y
            SELECT a FROM t SAMPLE BY 0m
            line 1, column 27: SAMPLE BY needs a span above zero
            SELECT sum(a) OVER (ROWS 1 FOLLOWING)
            line 1, column 21: the frame starts after its end
            SELECT 1 FROM a JOIN b
            line 1, column 23: expected ON or USING, found the end of the statement
            VALUES (1, 2), (3)
            line 1, column 16: row 2 has 1 value(s), but the first row has 2
            CREATE TABLE t (order INT)
            line 1, column 17: expected a column name, found the reserved word 'order'; as a name it needs double quotes
            CREATE TABLE t (a INT) KEY (a) KEY (a)
            line 1, column 36: KEY is given twice
            CREATE OR REPLACE VIEW IF NOT EXISTS v AS SELECT 1
            line 1, column 24: OR REPLACE and IF NOT EXISTS cannot be used together
            CREATE VIEW v AS SELECT $1
            line 1, column 18: a view's query cannot have bind parameters
            """;

    @Test
    void errorsNameTheirPlaceAndCause() {
        List<String> lines = ERRORS.lines().toList();
        for (int i = 0; i < lines.size(); i += 2) {
            assertEquals(lines.get(i + 1), failure(lines.get(i)).getMessage());
        }
    }

    @Test
    void positionsCountFromTheFirstToken() {
        assertEquals(
                "line 3, column 1: REFRESH ON COMMIT is only for cached views; expected CREATE CACHED VIEW v AS ...",
                failure("\n-- note\n  CREATE VIEW v AS\r\nSELECT a FROM t\nREFRESH ON COMMIT")
                        .getMessage());
    }

    @Test
    void parametersAreCounted() {
        assertEquals(2, Parser.parse("SELECT ?, ?", ParseLimits.DEFAULT).parameterCount());
        assertEquals(3, Parser.parse("SELECT $3, $1, $3", ParseLimits.DEFAULT).parameterCount());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(@)",
                "abs(@)",
                "1 + (@)",
                "@ + 1",
                "NOT @",
                "- @",
                "@::INT",
                "CASE WHEN a THEN @ END",
                "sum(a) OVER (ORDER BY @)"
            })
    void expressionsNestUpToTheLimit(String form) {
        assertFalse(Printer.print(Parser.statement("SELECT " + nest(form, "a", 499)))
                .isEmpty());
        assertEquals(
                SqlState.STATEMENT_TOO_COMPLEX,
                failure("SELECT " + nest(form, "a", 50_000)).state());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(@)",
                "SELECT * FROM (@)",
                "WITH a AS (@) SELECT 1",
                "SELECT (@)",
                "@ UNION SELECT 1 EXCEPT SELECT 1",
                "@ JOIN b ON c"
            })
    void queriesNestUpToTheLimit(String form) {
        assertFalse(Printer.print(Parser.statement(nest(form, "SELECT 1 FROM a", 240)))
                .isEmpty());
        assertEquals(
                SqlState.STATEMENT_TOO_COMPLEX,
                failure(nest(form, "SELECT 1 FROM a", 50_000)).state());
    }

    @Test
    void chainsInsideChainsAddUp() {
        assertEquals(
                SqlState.STATEMENT_TOO_COMPLEX,
                failure("SELECT " + nest("(@" + " + 1".repeat(100) + ")", "a", 6))
                        .state());
    }

    @Test
    void flatListsAreNotNesting() {
        Expression.Or or = assertInstanceOf(
                Expression.Or.class, Parser.expression("a" + " OR (a = 1 AND b) AND c".repeat(10_000)));
        assertEquals(10_001, or.operands().size());
        Expression.InList in =
                assertInstanceOf(Expression.InList.class, Parser.expression("a IN (0" + ", -1".repeat(10_000) + ")"));
        assertEquals(10_001, in.values().size());
        Query union = Parser.query("SELECT 1" + " UNION ALL SELECT 1 + 1 FROM a JOIN b ON c".repeat(2_000));
        assertEquals(
                2_001,
                assertInstanceOf(QueryBody.Compound.class, union.body())
                        .operands()
                        .size());
    }

    @Test
    void sizeIsCountedInBytes() {
        SqlException error =
                assertThrows(SqlException.class, () -> Parser.parse("SELECT 'éé'", new ParseLimits(12, 500)));
        assertEquals(SqlState.PROGRAM_LIMIT_EXCEEDED, error.state());
    }

    private static String nest(String form, String innermost, int levels) {
        int hole = form.indexOf('@');
        return form.substring(0, hole).repeat(levels)
                + innermost
                + form.substring(hole + 1).repeat(levels);
    }

    private static SqlException failure(String sql) {
        return assertThrows(SqlException.class, () -> Parser.parse(sql, ParseLimits.DEFAULT));
    }
}
