package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the examples of the specification of views, and compares each message, error and number of rows. */
class ViewSpecificationTest {
    private static final Path SPECIFICATION = Path.of("../../shared/spec/views.txt");
    private static final Pattern OUTCOME =
            Pattern.compile("\\(\\d+ rows?\\)$|Error: |(materialized )?view '|\\d+ row\\(s\\) inserted$");
    private static final Pattern ECHO = Pattern.compile("(CREATE|SELECT|INSERT|EXPLAIN|ALTER|REFRESH|DROP|SHOW) ");
    private static final Pattern REPLY = Pattern.compile("\"(message|error)\":\"([^\"]*)\"|\"count\":(\\d+)");

    @TestFactory
    Stream<DynamicTest> examples() throws IOException {
        assumeTrue(Files.exists(SPECIFICATION), "the specification is not beside the project");
        return Pattern.compile("\nExample: ")
                .splitAsStream(Files.readString(SPECIFICATION))
                .skip(1)
                .map(example -> example.split("\n", 2))
                .map(parts -> DynamicTest.dynamicTest(parts[0], () -> run(parts[0], parts[1])));
    }

    private static void run(String title, String example) {
        String[] parts = example.split("\nResult:\n", 2);
        String script = parts[0].replace("Setup:", "").strip();
        List<String> statements = Pattern.compile(";\\s*").splitAsStream(script).toList();
        Run run = title.contains("sample data")
                ? Run.of("sql", "--format", "json", "--sample", "-c", script)
                : Run.of("sql", "--format", "json", "-c", script);
        List<String> replies =
                run.out().lines().map(ViewSpecificationTest::asPrinted).toList();
        assertThat(replies).as(run.err()).hasSameSizeAs(statements);

        // The outcomes are those of the last statements. How many lines a plan has is not specified.
        List<String> outcomes = outcomes(parts[1]);
        assertThat(outcomes).isNotEmpty();
        int first = statements.size() - outcomes.size();
        for (int i = first; i < statements.size(); i++) {
            if (statements.get(i).startsWith("EXPLAIN")) {
                assertThat(replies.get(i)).matches("\\([1-9]\\d* rows?\\)");
            } else {
                assertThat(withoutRaces(replies.get(i))).isEqualTo(withoutRaces(outcomes.get(i - first)));
            }
        }
    }

    private static List<String> outcomes(String result) {
        List<String> outcomes = new ArrayList<>();
        for (String paragraph : result.strip().split("\n\n", -1)) {
            if (OUTCOME.matcher(paragraph).lookingAt()) {
                outcomes.add(paragraph);
            } else if (!ECHO.matcher(paragraph).lookingAt()) {
                break;
            }
        }
        return outcomes;
    }

    private static String asPrinted(String json) {
        Matcher reply = REPLY.matcher(json);
        assertThat(reply.find()).as(json).isTrue();
        String count = reply.group(3);
        if (count != null) {
            return "(" + count + (count.equals("1") ? " row)" : " rows)");
        }
        return (reply.group(1).equals("error") ? "Error: " : "") + reply.group(2);
    }

    /** The background refresh may write a row before a REFRESH statement does. */
    private static String withoutRaces(String outcome) {
        return outcome.replaceAll("\\d+(?= written| row\\(s\\) changed)", "N");
    }
}
