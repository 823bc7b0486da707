package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.cell.DecimalMark;
import io.kdb.sql.file.source.Text;
import io.kdb.sql.line.LineReader;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The arrangement of a file whose lines name their values: JSON Lines or line protocol. Each key is a column.
 *
 * @param keys as the file spells them, in the order in which they first come
 */
record KeyedLayout(
        String format, Supplier<Fields> fields, List<String> keys, List<String> names, Map<Integer, DataType> types)
        implements Layout {
    private static final int SIGNATURE_BYTES = 1 << 16;
    private static final Pattern JSON_LINE =
            Pattern.compile("(?:\\s*+(?:" + JsonFields.COMMENT + ")){0,50}+\\s*+\\{[ \t]*+\"");
    private static final Pattern JSON_DOCUMENT = Pattern.compile("\\s*+(?:\\[\\s*+[{\\[]|\\{\\s*+\")");
    private static final Pattern FIRST_LINE = Pattern.compile("(?m)^[ \t]*+[^#\\s].*");

    /** Returns null if the text is of another kind. */
    static @Nullable KeyedLayout detect(
            Text text, LoadOptions options, @Nullable TableSchema existing, boolean thorough) throws IOException {
        String start;
        try (InputStream bytes = text.open()) {
            start = new String(bytes.readNBytes(SIGNATURE_BYTES), UTF_8);
        }
        if (JSON_LINE.matcher(start).lookingAt()) {
            return survey("JSON Lines", JsonFields::new, text, options, thorough);
        }
        if (JSON_DOCUMENT.matcher(start).lookingAt()) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "the file is one JSON document, and an import needs an object on each line;"
                            + " jq -c '.[]' makes that of an array");
        }
        String measurement = measurementOf(start);
        if (measurement == null) {
            return null;
        }
        String time = existing != null && existing.isTimeSeries()
                ? existing.columns().get(existing.timeColumn()).name()
                : LineReader.TIME_NAME;
        return survey("line protocol", () -> new LineFields(measurement, time), text, options, thorough);
    }

    @Override
    public DecimalMark usualMark() {
        return DecimalMark.POINT;
    }

    @Override
    public String header() {
        return "";
    }

    @Override
    public List<String> remarks() {
        return List.of("read as " + format);
    }

    @Override
    public Chunker chunker(InputStream text) {
        return Chunker.ofLines(text, width());
    }

    @Override
    public Splitter splitter() {
        return new KeyedSplitter(this);
    }

    /** The table that the first line names, if that is line protocol. */
    private static @Nullable String measurementOf(String start) {
        Matcher first = FIRST_LINE.matcher(start);
        byte[] bytes = first.find() ? first.group().getBytes(UTF_8) : new byte[0];
        try {
            return new LineReader().read(bytes, 0, bytes.length) instanceof LineReader.Line line ? line.table() : null;
        } catch (SqlException _) {
            Matcher broken = Pattern.compile("(\\w+)(?:,\\w+=[^ ,]+)*+ \\w+=").matcher(new String(bytes, UTF_8));
            return broken.lookingAt() ? broken.group(1) : null;
        }
    }

    private static KeyedLayout survey(
            String format, Supplier<Fields> fields, Text text, LoadOptions options, boolean thorough)
            throws IOException {
        Map<String, DataType> found = findKeys(fields.get(), text, thorough);
        List<String> keys = new ArrayList<>(found.keySet());
        if (!options.columns().isEmpty() && options.columns().size() != keys.size()) {
            throw Faults.inOptions("--columns needs a name for each of the file's keys: " + String.join(" ", keys));
        }
        Map<Integer, DataType> types = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            if (found.get(keys.get(i)) instanceof DataType type && !type.equals(DataType.NULL)) {
                types.put(i, type);
            }
        }
        List<String> names = ColumnNames.of(options.columns().isEmpty() ? keys : options.columns());
        return new KeyedLayout(format, fields, keys, names, types);
    }

    /** Each key with the type that its lines declare, or NULL. A bad line has no say; the load will meet it. */
    private static Map<String, DataType> findKeys(Fields fields, Text text, boolean thorough) throws IOException {
        Map<String, DataType> found = new LinkedHashMap<>();
        Map<String, DataType> ofLine = new LinkedHashMap<>();
        List<SqlException> first = new ArrayList<>();
        try (InputStream bytes = text.open()) {
            Chunker chunker = Chunker.ofLines(bytes, 1);
            Chunk chunk = new Chunk();
            while ((thorough || found.isEmpty()) && chunker.next(chunk)) {
                KeyedSplitter.forEachLine(chunk, (line, from, to) -> {
                    try {
                        ofLine.clear();
                        fields.read(chunk.bytes, from, to, (key, _, type) -> {
                            ofLine.put(key, orNull(type));
                            checkCount(ofLine);
                        });
                        ofLine.forEach((key, type) -> found.merge(key, type, KeyedLayout::wider));
                    } catch (SqlException e) {
                        if (first.isEmpty()) {
                            first.add(Faults.inLine(line, chunk.text(from, to), e));
                        }
                    }
                });
                checkCount(found);
            }
        }
        if (found.isEmpty() && !first.isEmpty()) {
            throw first.getFirst();
        }
        return found;
    }

    private static void checkCount(Map<String, DataType> keys) {
        if (keys.size() > MOST_COLUMNS) {
            throw Layout.tooWide("the lines have", "different keys");
        }
    }

    private static DataType orNull(@Nullable DataType type) {
        return type == null ? DataType.NULL : type;
    }

    /** The first type stays, except that a float among integers makes a DOUBLE. */
    private static DataType wider(DataType first, DataType later) {
        return first.equals(DataType.LONG) && later.equals(DataType.DOUBLE) ? later : first;
    }
}
