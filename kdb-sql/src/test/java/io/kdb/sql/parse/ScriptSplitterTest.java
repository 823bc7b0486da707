package io.kdb.sql.parse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ScriptSplitterTest {
    @Test
    void semicolonsInQuotesAndCommentsEndNothing() {
        assertEquals(
                List.of("a ';''' \";\"", "b -- ;\n/* ; /* ; */ ; */ c", "E'\\';' date'\\'", "d"),
                ScriptSplitter.split(
                        "\uFEFF-- x;\n a ';''' \";\";; b -- ;\n/* ; /* ; */ ; */ c; /**/ E'\\';' date'\\'; d"));
    }

    @Test
    void aStatementThatDoesNotLexStillEnds() {
        assertEquals(
                List.of("SELECT @`", "SELECT 1", "/* open; x"),
                ScriptSplitter.split("SELECT @`; SELECT 1; /* open; x"));
    }

    @Test
    void anOversizedStatementIsSkipped() {
        ScriptSplitter splitter =
                new ScriptSplitter(new StringReader("SELECT '1;234567'; SELECT 2"), new ParseLimits(10, 500));
        assertEquals(
                SqlState.PROGRAM_LIMIT_EXCEEDED,
                assertThrows(SqlException.class, splitter::next).state());
        assertEquals(Optional.of("SELECT 2"), splitter.next());
        assertEquals(Optional.empty(), splitter.next());
    }

    @Test
    void nothingIsReadPastAStatement() {
        StringReader script = new StringReader("SELECT 1;");
        ScriptSplitter splitter = new ScriptSplitter(
                new StringReader("") {
                    @Override
                    public int read(char[] into, int offset, int length) throws IOException {
                        assertEquals(1, script.read(into, offset, 1), "a pipe would block here");
                        return 1;
                    }
                },
                ParseLimits.DEFAULT);
        assertEquals(Optional.of("SELECT 1"), splitter.next());
    }

    @Test
    void aShellKnowsWhenToAskForMore() {
        assertTrue(ScriptSplitter.isComplete("SELECT 1; -- done"));
        assertTrue(ScriptSplitter.isComplete(" "));
        assertFalse(ScriptSplitter.isComplete("SELECT 1; SELECT ';"));
        assertFalse(ScriptSplitter.isComplete("SELECT 1"));
    }
}
