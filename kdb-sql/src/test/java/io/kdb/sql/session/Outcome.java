package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.ValueText;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that a statement gave, and whether that is what a {@link SqlFile} expects. */
record Outcome(SqlException error, Reply reply, List<List<String>> rows) {
    private static final Pattern KEYWORD =
            Pattern.compile("(columns|types|message|error|hint|notice|has|lacks): ?(.*)");
    private static final String MIDNIGHT = "0000-01-01T00:00:00.000000000";

    static Outcome of(SqlSession session, String sql) {
        try {
            Reply reply = session.execute(sql, List.of());
            return new Outcome(null, reply, reply instanceof Reply.Rows rows ? read(rows) : List.of());
        } catch (RuntimeException e) {
            return new Outcome(Failures.of(e), null, List.of());
        }
    }

    private static List<List<String>> read(Reply.Rows reply) {
        List<List<String>> rows = new ArrayList<>();
        try (BatchCursor cursor = reply.cursor()) {
            for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<String> cells = new ArrayList<>();
                    for (int column = 0; column < reply.types().size(); column++) {
                        Object value = batch.column(column).get(row);
                        cells.add(
                                value == null
                                        ? "NULL"
                                        : value.equals("")
                                                ? "''"
                                                : ValueText.format(
                                                        value, reply.types().get(column)));
                    }
                    rows.add(cells);
                }
            }
        }
        return rows;
    }

    /** Printing a statement moves its words, so {@code samePlaces} says whether an error's position still counts. */
    boolean meets(List<String> answers, boolean samePlaces) {
        List<String> wantedRows = new ArrayList<>();
        Set<String> keywords = new HashSet<>();
        for (String answer : answers) {
            Matcher parts = KEYWORD.matcher(answer);
            if (!parts.matches()) {
                wantedRows.add(answer);
            } else if (holds(parts.group(1), parts.group(2), samePlaces)) {
                keywords.add(parts.group(1));
            } else {
                return false;
            }
        }
        if (error != null) {
            return keywords.contains("error") && error.state() != SqlState.INTERNAL_ERROR;
        }
        if (!reply.notices().isEmpty() && !keywords.contains("notice")) {
            return false;
        }
        if (reply instanceof Reply.Rows result) {
            return wantedRows.isEmpty() ? !keywords.isEmpty() : sameRows(wantedRows, result.types());
        }
        return wantedRows.isEmpty();
    }

    private static String placed(String message, boolean withPlaces) {
        return withPlaces ? message : message.replaceAll("line \\d+, column \\d+: ?", "");
    }

    private boolean holds(String keyword, String words, boolean samePlaces) {
        return switch (keyword) {
            case "error" ->
                error != null && placed(error.getMessage(), samePlaces).contains(placed(words, samePlaces));
            case "hint" -> error != null && error.hint().orElse("").contains(words);
            case "message" ->
                reply instanceof Reply.Message message && message.text().equals(words);
            case "notice" -> reply != null && reply.notices().stream().anyMatch(notice -> notice.contains(words));
            case "columns" ->
                reply instanceof Reply.Rows result && line(result.names()).equals(words);
            case "types" ->
                reply instanceof Reply.Rows result && line(result.types()).equals(words);
            default ->
                !rows.isEmpty()
                        && keyword.equals("has")
                                == rows.stream().flatMap(List::stream).anyMatch(cell -> cell.contains(words));
        };
    }

    private boolean sameRows(List<String> wanted, List<DataType> types) {
        boolean anyOrder = wanted.remove("(any order)");
        wanted.remove("(no rows)");
        for (List<String> row : rows) {
            int match = IntStream.range(0, anyOrder ? wanted.size() : Math.min(1, wanted.size()))
                    .filter(i -> sameRow(row, wanted.get(i), types))
                    .findFirst()
                    .orElse(-1);
            if (match < 0) {
                return false;
            }
            wanted.remove(match);
        }
        return wanted.isEmpty();
    }

    private static boolean sameRow(List<String> row, String wanted, List<DataType> types) {
        String[] cells = wanted.split(" \\| ", -1);
        return cells.length == row.size()
                && IntStream.range(0, cells.length).allMatch(i -> sameCell(row.get(i), cells[i].strip(), types.get(i)));
    }

    private static boolean sameCell(String got, String wanted, DataType type) {
        if (got.equals(wanted) || got.equals("NULL") || wanted.equals("NULL")) {
            return got.equals(wanted);
        }
        return switch (type.kind()) {
            case DOUBLE -> {
                double expected = Double.parseDouble(wanted);
                yield Double.isFinite(expected)
                        && Math.abs(Double.parseDouble(got) - expected) <= 1e-9 * Math.abs(expected);
            }
            case TIMESTAMP -> inFull(got).equals(inFull(wanted));
            default -> false;
        };
    }

    private static String inFull(String time) {
        String digits = time.replace("Z", "");
        return digits + MIDNIGHT.substring(Math.min(digits.length(), MIDNIGHT.length()));
    }

    private static String line(List<?> cells) {
        return cells.stream().map(String::valueOf).collect(Collectors.joining(" | "));
    }

    @Override
    public String toString() {
        if (error != null) {
            Stream<String> frames = error.state() == SqlState.INTERNAL_ERROR && error.getCause() != null
                    ? Arrays.stream(error.getCause().getStackTrace()).limit(10).map(frame -> "\n        at " + frame)
                    : Stream.of();
            return "error: " + error.getMessage() + frames.collect(Collectors.joining());
        }
        return switch (reply) {
            case Reply.Message message -> "message: " + message.text() + " " + message.notices();
            case Reply.Rows result ->
                "columns: " + line(result.names()) + "; types: " + line(result.types()) + " " + result.notices()
                        + rows.stream()
                                .limit(30)
                                .map(row -> "\n      " + line(row))
                                .collect(Collectors.joining());
        };
    }
}
