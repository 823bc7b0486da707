package io.kdb.sql.file.parquet;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.kdb.sql.columnar.FileSchema;
import io.kdb.store.column.DataType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** What KDB, Arrow and pandas note in a footer, where the format's own types cannot say it. */
final class Annotations {
    /** Python writes NaN into JSON. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** An Arrow message starts with its length, and newer ones have this before that. */
    private static final int CONTINUATION = -1;

    /** An index of pandas that counts in even steps. It has a name, but no column in the file. */
    record Range(String name, long start, long step) {}

    private final Map<String, DataType> textTypes = new HashMap<>();
    private final List<String> indexes = new ArrayList<>();
    private final List<Range> ranges = new ArrayList<>();
    private @Nullable String key;
    private boolean fromKdb;
    private boolean plainTable;

    static Annotations of(FileMetaData footer) throws IOException {
        Annotations notes = new Annotations();
        for (KeyValue entry : Objects.requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
            if (entry.getKey() instanceof String name && entry.getValue() instanceof String value) {
                notes.add(name, value, footer.getNum_rows());
            }
        }
        return notes;
    }

    /** STRING or SYMBOL, if the writer knew which a column of text is. */
    @Nullable
    DataType textType(String column) {
        return textTypes.get(column);
    }

    /** Whether the writer found its rows by this column: KDB's time column, or an index of pandas. */
    boolean isIndex(String column) {
        return indexes.contains(column);
    }

    List<Range> ranges() {
        return ranges;
    }

    @Nullable
    String key() {
        return key;
    }

    boolean isFromKdb() {
        return fromKdb;
    }

    boolean isPlainTable() {
        return plainTable;
    }

    private void add(String name, String value, long rows) throws IOException {
        switch (name) {
            case FileSchema.TIME_COLUMN -> {
                plainTable = value.isEmpty();
                indexes.add(value);
            }
            case FileSchema.KEY_COLUMN -> key = value;
            case "ARROW:schema" ->
                addDictionaries(ByteBuffer.wrap(Base64.getDecoder().decode(value)));
            case "pandas" -> addPandas(JSON.readTree(value), rows);
            default -> {
                if (name.startsWith(FileSchema.TYPE_OF)) {
                    fromKdb = true;
                    textTypes.put(
                            name.substring(FileSchema.TYPE_OF.length()),
                            value.equals(DataType.SYMBOL.toString()) ? DataType.SYMBOL : DataType.STRING);
                }
            }
        }
    }

    private void addDictionaries(ByteBuffer message) {
        message.position(message.getInt(0) == CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES);
        Schema schema = (Schema) Message.getRootAsMessage(message).header(new Schema());
        for (int i = 0; i < schema.fieldsLength(); i++) {
            if (schema.fields(i).dictionary() != null) {
                textTypes.put(schema.fields(i).name(), DataType.SYMBOL);
            }
        }
    }

    private void addPandas(JsonNode frame, long rows) {
        for (JsonNode column : frame.path("columns")) {
            if (column.path("pandas_type").asText().equals("categorical")) {
                textTypes.put(column.path("name").asText(), DataType.SYMBOL);
            }
        }
        for (JsonNode index : frame.path("index_columns")) {
            long start = index.path("start").asLong();
            long step = index.path("step").asLong();
            if (index.isTextual()) {
                indexes.add(index.asText());
            } else if (index.hasNonNull("name")
                    && step != 0
                    // A file with only some of the frame's rows inherits a range that is not its own.
                    && Math.ceilDiv(index.path("stop").asLong() - start, step) == rows) {
                ranges.add(new Range(index.path("name").asText(), start, step));
            }
        }
    }
}
