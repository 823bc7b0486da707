package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.line.LineReader;
import io.kdb.store.column.DataType;

/** Line protocol. All lines must name one table, though it need not be the one that they are loaded into. */
final class LineFields implements Fields {
    private final LineReader reader = new LineReader();
    private final String measurement;
    private final String timeName;

    LineFields(String measurement, String timeName) {
        this.measurement = measurement;
        this.timeName = timeName;
    }

    @Override
    public void read(byte[] bytes, int from, int to, Sink sink) {
        LineReader.Line line;
        try {
            line = reader.read(bytes, from, to);
        } catch (SqlException e) {
            throw new SqlException(e.state(), "is not line protocol (" + e.reason() + ")").causedBy(e);
        }
        if (line == null) {
            return;
        }
        if (!line.table().equalsIgnoreCase(measurement)) {
            throw new SqlException(
                    SqlState.BAD_COPY_FILE_FORMAT,
                    "is not for '" + measurement + "', as the first line is; an import fills one table, and"
                            + " POST /write takes lines for several");
        }
        if (line.time() != null) {
            sink.accept(timeName, line.time(), DataType.TIMESTAMP);
        }
        line.values().forEach(value -> sink.accept(value.name(), value.text(), value.type()));
    }
}
