package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies the values of lines that name them into cells, each in the column of its key. */
final class KeyedSplitter implements Splitter {
    interface LineVisitor {
        void visit(long line, int from, int to);
    }

    private record Line(long number, int from, int to) {}

    private final Fields fields;
    private final int width;
    private final Map<String, Integer> columns = new HashMap<>();
    private final List<Line> lines = new ArrayList<>();
    private final boolean[] given;
    private Chunk chunk = new Chunk();
    private int[] bounds = {};
    private byte[] values = new byte[1024];
    private int length;
    private int count;
    private @Nullable String unknownKey;

    KeyedSplitter(KeyedLayout layout) {
        fields = layout.fields().get();
        width = layout.width();
        given = new boolean[width];
        layout.keys().forEach(key -> columns.put(key, columns.size()));
    }

    /** Visits the lines that are not blank. */
    static void forEachLine(Chunk chunk, LineVisitor visitor) {
        long line = chunk.firstLine;
        int start = 0;
        boolean blank = true;
        for (int at = 0; at <= chunk.length; at++) {
            if (at == chunk.length || Bytes.isLineBreak(chunk.bytes[at])) {
                if (!blank) {
                    visitor.visit(line, start, at);
                }
                line += at < chunk.length && Bytes.endsLine(chunk.bytes, at, chunk.length) ? 1 : 0;
                start = at + 1;
                blank = true;
            } else {
                blank &= chunk.bytes[at] == ' ' || chunk.bytes[at] == '\t';
            }
        }
    }

    @Override
    public Cells split(Chunk next, Omissions omissions) {
        chunk = next;
        lines.clear();
        length = 0;
        forEachLine(next, (line, from, to) -> {
            try {
                read(new Line(line, from, to));
            } catch (SqlException e) {
                omissions.reject(line, next.text(from, to), Faults.inLine(line, next.text(from, to), e));
            }
        });
        return new Cells(values, bounds, lines.stream().mapToLong(Line::number).toArray(), width, lines.size());
    }

    @Override
    public String textOf(int row) {
        return chunk.text(lines.get(row).from(), lines.get(row).to());
    }

    private void read(Line line) {
        int base = 2 * width * lines.size();
        if (bounds.length < base + 2 * width) {
            bounds = Arrays.copyOf(bounds, 2 * (base + 2 * width));
        }
        Arrays.fill(bounds, base, base + 2 * width, 0);
        Arrays.fill(given, false);
        count = 0;
        unknownKey = null;
        fields.read(chunk.bytes, line.from(), line.to(), (key, text, _) -> put(base, key, text));
        if (unknownKey != null) {
            throw new WrongGuessException(new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "line " + line.number() + ": the key " + Faults.quote(unknownKey)
                            + " is in none of the first lines"));
        }
        if (count > 0) {
            lines.add(line);
        }
    }

    private void put(int base, String key, @Nullable String text) {
        Integer column = columns.get(key);
        if (column == null) {
            unknownKey = key;
            return;
        }
        if (given[column]) {
            throw new SqlException(SqlState.BAD_COPY_FILE_FORMAT, "has the key " + Faults.quote(key) + " twice");
        }
        given[column] = true;
        count++;
        if (text != null) {
            byte[] quoted = Cells.quote(text).getBytes(UTF_8);
            if (values.length < length + quoted.length) {
                values = Arrays.copyOf(values, 2 * (length + quoted.length));
            }
            System.arraycopy(quoted, 0, values, length, quoted.length);
            bounds[base + 2 * column] = length + 1;
            length += quoted.length;
            bounds[base + 2 * column + 1] = length;
        }
    }
}
