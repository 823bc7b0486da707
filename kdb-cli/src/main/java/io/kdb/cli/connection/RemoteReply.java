package io.kdb.cli.connection;

import io.kdb.api.Column;
import io.kdb.api.KdbException;
import io.kdb.cli.connection.Members.Cell;
import io.kdb.sql.output.JsonObject;
import io.kdb.sql.output.Notation;
import io.kdb.sql.output.TextOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A reply of {@code /exec}, read as it arrives. It prints the same bytes as a result in this process. */
final class RemoteReply implements Reply {
    private final Members members;
    private final RemoteConnection connection;
    private final boolean hasRows;
    private final List<Cell> row = new ArrayList<>();
    private boolean ended;

    RemoteReply(Members members, RemoteConnection connection) {
        this.members = members;
        this.connection = connection;
        hasRows = members.inRows();
    }

    @Override
    public boolean hasRows() {
        return hasRows;
    }

    @Override
    public List<Column> columns() {
        return members.columns();
    }

    @Override
    public String message() {
        return members.text("message");
    }

    @Override
    public List<String> notices() {
        return members.notices();
    }

    @Override
    public boolean next() {
        try {
            ended = ended || !members.nextRow(row);
        } catch (IOException e) {
            ended = true;
            throw connection.lost(e);
        }
        if (members.has("error")) {
            throw members.error();
        }
        return !ended;
    }

    @Override
    public @Nullable String getString(int column) {
        return row.get(column).text();
    }

    @Override
    public void writeJson(OutputStream out) throws IOException {
        JsonObject json = new JsonObject(out);
        if (!hasRows) {
            json.put("message", message()).notices(notices()).end();
            return;
        }
        json.columnsOfTypes(each(Column::name), each(Column::typeName)).notices(notices());
        try {
            json.put(
                    "count",
                    json.rows(
                            "dataset",
                            this::next,
                            text -> writeRow(Notation.JSON, text.put('[')).put(']')));
        } catch (KdbException | ConnectionException e) {
            json.put("error", String.valueOf(e.getMessage())).end();
            throw e;
        }
        json.end();
    }

    @Override
    public void writeCsv(OutputStream out) throws IOException {
        TextOutput text = new TextOutput();
        for (Column column : columns()) {
            text.put(text.size() == 0 ? "" : ",").put(Notation.CSV.encode(column.name()));
        }
        try {
            text.put('\n');
            while (next()) {
                writeRow(Notation.CSV, text).put('\n').spillTo(out);
            }
        } finally {
            text.moveTo(out);
        }
    }

    /** Hanging up cancels the query, which would fail an open transaction, so there the rows are read instead. */
    @Override
    public void close() {
        try (members) {
            while (!ended && connection.inTransaction()) {
                ended = !members.nextRow(row);
            }
        } catch (IOException e) {
            throw connection.lost(e);
        }
    }

    private List<String> each(Function<Column, String> part) {
        return columns().stream().map(part).toList();
    }

    private TextOutput writeRow(Notation notation, TextOutput text) {
        for (int i = 0; i < row.size(); i++) {
            Cell cell = row.get(i);
            text.put(i == 0 ? "" : ",");
            if (cell.text() == null) {
                text.put(notation == Notation.JSON ? "null" : "");
            } else if (cell.quoted()) {
                text.put(notation.encode(cell.text()));
            } else {
                text.put(cell.text());
            }
        }
        return text;
    }
}
