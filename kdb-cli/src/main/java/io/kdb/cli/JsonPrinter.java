package io.kdb.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.kdb.api.Column;
import io.kdb.api.ColumnType;
import io.kdb.api.KdbException;
import io.kdb.api.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object on one line for each statement: {@code columns}, {@code dataset} and {@code count}, or {@code
 * message}, or {@code error}. If a query fails after its first rows, {@code error} takes the place of {@code count}.
 */
final class JsonPrinter implements ReplyPrinter {
    private final JsonFactory factory =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    private final Writer out;

    /** The line that has been begun. Between two calls it can only be inside its dataset. */
    private @Nullable JsonGenerator unfinished;

    JsonPrinter(Writer out) {
        this.out = out;
    }

    @Override
    public void result(Result result) throws IOException {
        JsonGenerator json = begin();
        if (result.hasRows()) {
            columns(json, result.columns());
            dataset(json, result);
        } else {
            json.writeStringField("message", result.message());
        }
        if (!result.notices().isEmpty()) {
            json.writeArrayFieldStart("notices");
            for (String notice : result.notices()) {
                json.writeString(notice);
            }
            json.writeEndArray();
        }
        end(json);
    }

    @Override
    public void error(KdbException error, String statement) throws IOException {
        JsonGenerator json = unfinished == null ? begin() : unfinished;
        while (json.getOutputContext().inArray()) {
            json.writeEndArray();
        }
        json.writeStringField("error", error.getMessage());
        end(json);
    }

    private JsonGenerator begin() throws IOException {
        JsonGenerator json = factory.createGenerator(out);
        json.writeStartObject();
        unfinished = json;
        return json;
    }

    private void end(JsonGenerator json) throws IOException {
        unfinished = null;
        json.writeEndObject();
        json.writeRaw('\n');
        json.close();
    }

    private static void columns(JsonGenerator json, List<Column> columns) throws IOException {
        json.writeArrayFieldStart("columns");
        for (Column column : columns) {
            json.writeStartObject();
            json.writeStringField("name", column.name());
            json.writeStringField("type", column.typeName());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void dataset(JsonGenerator json, Result result) throws IOException {
        json.writeArrayFieldStart("dataset");
        long count = 0;
        for (; result.next(); count++) {
            json.writeStartArray();
            for (int i = 0; i < result.columns().size(); i++) {
                value(json, result, i);
            }
            json.writeEndArray();
        }
        json.writeEndArray();
        json.writeNumberField("count", count);
    }

    /** JSON has no number for NaN or an infinity, so those are strings. */
    private static void value(JsonGenerator json, Result result, int column) throws IOException {
        ColumnType type = result.columns().get(column).type();
        if (result.isNull(column)) {
            json.writeNull();
        } else if (type == ColumnType.BOOLEAN) {
            json.writeBoolean(result.getBoolean(column));
        } else if (type.isNumber() && Double.isFinite(result.getDouble(column))) {
            json.writeNumber(result.getString(column));
        } else {
            json.writeString(result.getString(column));
        }
    }
}
