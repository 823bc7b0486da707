package io.kdb.sql.session;

import java.util.ArrayList;
import java.util.List;

/**
 * A SQL test. A statement ends with a semicolon at the end of a line, and must succeed unless the lines under it say
 * otherwise. A query must have at least one such line.
 *
 * <pre>
 * --> a | b | NULL        the next row; together they are the whole result, in order
 * --> (no rows)
 * --> (any order)         the rows may come in any order
 * --> columns: a | b      the names of the result's columns
 * --> types: LONG | INT   their types
 * --> message: text       the whole message
 * --> error: words        it fails, and the error holds these words
 * --> hint: words         the hint of that error holds them
 * --> notice: words       a notice holds them; without this line there must be no notice
 * --> has: words          some cell holds them
 * --> lacks: words        no cell does
 *
 * --! restart             closes the database and opens it again, with a new session
 * --! kill                the same, from the files as a killed process leaves them
 * --! checkpoint          moves all rows into segments
 * --! compact             the same, then merges the segments
 * --! expire              applies every TTL
 * --! login USER PASSWORD goes on as that user
 * --! write KEY LINE      writes a line of line protocol under an idempotency key
 * --! mark SERIES KEY N   commits a mark
 * --! damage TABLE        flips a bit in the table's first segment
 * --! garble TEXT         flips a bit of a text in the one file that holds it
 * --! mend                flips it back
 * </pre>
 *
 * A double matches to nine digits, and a time may leave out the zeros at its end: {@code 2026-09-14T10:00}. The empty
 * text is {@code ''}.
 */
final class SqlFile {
    sealed interface Step {
        int line();
    }

    record Directive(int line, String text) implements Step {}

    record Check(int line, String sql, List<String> answers) implements Step {}

    private SqlFile() {}

    static List<Step> parse(List<String> lines) {
        List<Step> steps = new ArrayList<>();
        List<String> pending = new ArrayList<>();
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1);
            if (line.startsWith("-->")
                    && pending.isEmpty()
                    && !steps.isEmpty()
                    && steps.getLast() instanceof Check check) {
                check.answers().add(line.substring(3).strip());
            } else if (line.startsWith("--!") && pending.isEmpty()) {
                steps.add(new Directive(number, line.substring(3).strip()));
            } else if (line.startsWith("-->") || line.startsWith("--!")) {
                throw new IllegalArgumentException("line " + number + " does not follow a whole statement");
            } else if (!line.isBlank() && !line.startsWith("--")) {
                pending.add(line);
                if (line.stripTrailing().endsWith(";")) {
                    steps.add(new Check(number - pending.size() + 1, String.join("\n", pending), new ArrayList<>()));
                    pending.clear();
                }
            }
        }
        if (!pending.isEmpty()) {
            throw new IllegalArgumentException("the last statement has no semicolon");
        }
        return steps;
    }
}
