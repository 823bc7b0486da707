package io.kdb.cli.connection;

import io.kdb.api.Column;
import io.kdb.api.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Result} that the commands use, with the same meaning. */
public interface Reply extends AutoCloseable {
    boolean hasRows();

    List<Column> columns();

    String message();

    List<String> notices();

    boolean next();

    @Nullable
    String getString(int column);

    void writeJson(OutputStream out) throws IOException;

    void writeCsv(OutputStream out) throws IOException;

    /** The rows that are left, with the empty text for NULL. */
    default List<List<String>> rows() {
        List<List<String>> rows = new ArrayList<>();
        while (next()) {
            rows.add(IntStream.range(0, columns().size())
                    .mapToObj(column -> Objects.requireNonNullElse(getString(column), ""))
                    .toList());
        }
        return rows;
    }

    @Override
    void close();
}
