package io.kdb.sql.print;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kdb.sql.parse.Parser;
import io.kdb.sql.parse.ScriptSplitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The printer against the specification's echoes, and a round trip of SQLite's queries. */
class SharedTextsTest {
    private static final Path SHARED = Path.of("../../shared");
    private static final int ECHO_WIDTH = 100;

    @Test
    void everyEchoOfTheSpecificationIsOurCanonicalText() throws IOException {
        String[] examples = read("spec/views.txt").split("\nExample: ", -1);
        int echoes = 0;
        for (String example : List.of(examples).subList(1, examples.length)) {
            int result = example.indexOf("\nResult:\n");
            List<String> echoed = example.substring(result)
                    .lines()
                    .skip(2)
                    .filter(line -> !line.isEmpty())
                    .takeWhile(line -> !line.matches("[A-Z ]+|Syntax:") || line.equals("SHOW VIEWS"))
                    .filter(line -> line.matches("(CREATE|SELECT|INSERT|EXPLAIN|ALTER|REFRESH|DROP) .*"))
                    .toList();
            if (!echoed.isEmpty()) {
                String script = example.substring(example.indexOf('\n'), result).replace("Setup:", "");
                List<String> printed = ScriptSplitter.split(script).stream()
                        .map(SharedTextsTest::echo)
                        .toList();
                assertTrue(printed.containsAll(echoed), () -> printed + " lacks one of " + echoed);
                echoes += echoed.size();
            }
        }
        assertTrue(echoes > 40, "echoes found: " + echoes);
    }

    @Test
    void sqliteQueriesSurviveARoundTrip() throws IOException {
        List<String> queries = Stream.of(
                        (read("data/sqllogictest/select1.test") + "\n" + read("data/sqllogictest/select2.test"))
                                .split("\n\n+"))
                .filter(entry -> entry.startsWith("query"))
                .map(entry -> entry.substring(entry.indexOf('\n'), entry.indexOf("\n----")))
                .toList();
        assertEquals(2000, queries.size());
        for (String query : queries) {
            String printed = Printer.print(Parser.statement(query));
            assertEquals(printed, Printer.print(Parser.statement(printed)));
        }
    }

    private static String echo(String sql) {
        String text = Printer.print(Parser.statement(sql));
        return text.substring(0, Math.min(text.length(), ECHO_WIDTH)).strip();
    }

    private static String read(String file) throws IOException {
        assumeTrue(Files.exists(SHARED.resolve(file)), "needs ../shared/" + file);
        return Files.readString(SHARED.resolve(file));
    }
}
