package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.io.IOException;
import java.io.StringWriter;

/** JSON Lines. A member of an inner object is named by its path, and an array stays JSON text. */
final class JsonFields implements Fields {
    /** A line that is left out. */
    static final String COMMENT = "(?:#|//|```).*";

    /** Python writes NaN and Infinity. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    @Override
    public void read(byte[] bytes, int from, int to, Sink sink) {
        if (bytes[from] != '{'
                && new String(bytes, from, to - from, UTF_8).strip().matches(COMMENT)) {
            return;
        }
        try (JsonParser parser = JSON.createParser(bytes, from, to - from)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw malformed("it does not start with {");
            }
            readMembers(parser, "", sink);
            if (parser.nextToken() != null) {
                throw malformed("it goes on after the closing }");
            }
        } catch (IOException e) {
            String reason = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
            throw malformed(String.valueOf(reason).replaceFirst("(?s)(:| \\(for | \\(start ).*", ""))
                    .causedBy(e);
        }
    }

    private static void readMembers(JsonParser parser, String path, Sink sink) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            String key = path.isEmpty() ? name : path + name;
            switch (parser.nextToken()) {
                case START_OBJECT -> readMembers(parser, key + ".", sink);
                case START_ARRAY -> sink.accept(key, copyArray(parser), null);
                case VALUE_NULL -> sink.accept(key, null, null);
                default -> sink.accept(key, parser.getText(), null);
            }
        }
    }

    private static String copyArray(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = JSON.createGenerator(text)) {
            int depth = 0;
            do {
                copy.copyCurrentEventExact(parser);
                depth += parser.currentToken().isStructStart() ? 1 : 0;
                depth -= parser.currentToken().isStructEnd() ? 1 : 0;
            } while (depth > 0 && parser.nextToken() != null);
        }
        return text.toString();
    }

    private static SqlException malformed(String reason) {
        return new SqlException(SqlState.BAD_COPY_FILE_FORMAT, "is not one JSON object (" + reason + ")");
    }
}
