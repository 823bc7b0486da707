package io.kdb.cli.connection;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.kdb.api.Column;
import io.kdb.api.ColumnType;
import io.kdb.api.KdbException;
import io.kdb.cli.connection.Imported.RejectedRow;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a server's JSON reply, read as far as its rows, which are then taken one at a time. */
final class Members implements Closeable {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** A value as the server wrote it. */
    record Cell(@Nullable String text, boolean quoted) {}

    private final JsonParser parser;
    private final Map<String, String> scalars = new HashMap<>();
    private final List<Column> columns = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final List<RejectedRow> rejected = new ArrayList<>();
    private boolean inRows;

    Members(InputStream body) throws IOException {
        parser = JSON.createParser(body);
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw new IOException("the reply is no JSON object");
        }
        readMembers();
    }

    /** Whether rows are next. After the last of them, the remaining members have been read. */
    boolean inRows() {
        return inRows;
    }

    boolean nextRow(List<Cell> row) throws IOException {
        row.clear();
        if (inRows && parser.nextToken() == JsonToken.END_ARRAY) {
            readMembers();
        }
        while (inRows && parser.nextToken() != JsonToken.END_ARRAY) {
            JsonToken token = parser.currentToken();
            row.add(new Cell(token == JsonToken.VALUE_NULL ? null : parser.getText(), token == JsonToken.VALUE_STRING));
        }
        return inRows;
    }

    boolean has(String name) {
        return scalars.containsKey(name);
    }

    String text(String name) {
        return scalars.getOrDefault(name, "");
    }

    long number(String name) {
        return Long.parseLong(scalars.getOrDefault(name, "0"));
    }

    List<Column> columns() {
        return columns;
    }

    List<String> notices() {
        return notices;
    }

    List<RejectedRow> rejected() {
        return rejected;
    }

    KdbException error() {
        return new KdbException(
                text("error"), text("sqlstate"), (int) number("line"), (int) number("column"), text("hint"));
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    private void readMembers() throws IOException {
        inRows = false;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            switch (name) {
                case "dataset" -> {
                    inRows = true;
                    return;
                }
                case "columns" -> readColumns();
                case "rejected" -> readRejected();
                case "notices" -> {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        notices.add(parser.getText());
                    }
                }
                default -> scalars.put(name, parser.skipChildren().getText());
            }
        }
        // A connection is used again only if its reply was read to the end.
        parser.nextToken();
    }

    private void readColumns() throws IOException {
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            Map<String, String> column = readScalars();
            String type = column.getOrDefault("type", "");
            columns.add(new Column(column.getOrDefault("name", ""), kindOf(type), type));
        }
    }

    private void readRejected() throws IOException {
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            Map<String, String> row = readScalars();
            long line = Long.parseLong(row.getOrDefault("line", "0"));
            rejected.add(new RejectedRow(line, row.getOrDefault("reason", ""), row.getOrDefault("text", "")));
        }
    }

    /** The members of the object that has just started. */
    private Map<String, String> readScalars() throws IOException {
        Map<String, String> members = new HashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            members.put(key, parser.getText());
        }
        return members;
    }

    private static ColumnType kindOf(String type) {
        String name = type.endsWith("[]") ? ColumnType.ARRAY.name() : type.replaceFirst("\\(.*", "");
        for (ColumnType kind : ColumnType.values()) {
            if (kind.name().equals(name)) {
                return kind;
            }
        }
        return ColumnType.STRING;
    }
}
