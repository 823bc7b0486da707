package io.kdb.cli.connection;

import io.kdb.api.Column;
import io.kdb.api.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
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

    /** One column of the rows that are left, without its NULLs. */
    default List<String> values(int column) {
        List<String> values = new ArrayList<>();
        while (next()) {
            if (getString(column) instanceof String value) {
                values.add(value);
            }
        }
        return values;
    }

    @Override
    void close();
}
