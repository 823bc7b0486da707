package io.kdb.sql.line;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the parts of single lines as text, for an import, which reads them as it reads the cells of any file. */
public final class LineReader {
    /** The name of the time column in a table that lines create. */
    public static final String TIME_NAME = TableLines.TIME_NAME;

    /** A tag or a field, with the type of the column that it would create. */
    public record Value(String name, String text, DataType type) {}

    /** A line's time is a bare count, whose unit it does not tell, or else has been written out in ISO's form. */
    public record Line(
            String table, List<Value> values, @Nullable String time) {}

    private static final int MOST_VALUES = 1 << 16;

    private final LineScanner scanner = new LineScanner();
    private final LineValues values = new LineValues();

    /** The line between two places, or null if it is a comment. A bad one is a {@link io.kdb.sql.error.SqlException}. */
    public @Nullable Line read(byte[] text, int from, int to) {
        byte[] bytes = Arrays.copyOfRange(text, from, to + 1);
        bytes[to - from] = '\n';
        scanner.open(bytes, bytes.length);
        if (scanner.scan(0) == LineScanner.UNFINISHED) {
            throw LineErrors.malformed("the line does not end; is a closing quote missing?");
        }
        if (scanner.pairCount == 0) {
            return null;
        }
        if (scanner.pairCount > MOST_VALUES) {
            throw LineErrors.malformed(
                    "the line has over " + MOST_VALUES + " values, too many for a table (--max-columns)");
        }
        List<Value> found = new ArrayList<>();
        for (int pair = 0; pair < scanner.pairCount; pair++) {
            found.add(value(bytes, pair));
        }
        return new Line(LineText.name(bytes, scanner.tableStart, scanner.tableEnd), found, time(bytes));
    }

    private Value value(byte[] bytes, int pair) {
        String name = LineText.name(bytes, scanner.keyStart(pair), scanner.keyEnd(pair));
        int start = scanner.keyEnd(pair) + 1;
        int end = scanner.valueEnd(pair);
        if (pair < scanner.tagCount) {
            return new Value(name, LineText.tag(bytes, start, end), DataType.SYMBOL);
        }
        if (bytes[start] == '"') {
            return new Value(name, LineText.string(bytes, start + 1, end - 1), DataType.STRING);
        }
        ValueKind kind = values.field(bytes, start, end);
        String text = switch (kind) {
            case INTEGER -> Long.toString(values.value);
            case BOOLEAN -> Boolean.toString(values.value != 0);
            case TIME -> Nanos.toInstant(values.value).toString();
            case FLOAT, TAG, STRING -> new String(bytes, start, end - start, US_ASCII);
        };
        return new Value(name, text, kind.type());
    }

    private @Nullable String time(byte[] bytes) {
        if (scanner.timeEnd == scanner.timeStart) {
            return null;
        }
        long count = values.time(bytes, scanner.timeStart, scanner.timeEnd, 1);
        return LineValues.unitOf(bytes[scanner.timeEnd - 1]) == 0
                ? Long.toString(count)
                : Nanos.toInstant(count).toString();
    }
}
