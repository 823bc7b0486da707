package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.print.Printer;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The query that exports a table. It is an ordinary one, and so is checked, waits for views and can be cancelled.
 *
 * @param schema absent for a view that stores no rows, or a name that the query will not find
 */
record WholeTable(String name, @Nullable TableSchema schema) {
    static WholeTable find(String name, Snapshot snapshot) {
        return new WholeTable(name, snapshot.table(name) instanceof Table table ? table.schema() : null);
    }

    Reply.Rows read(SqlSession session) {
        try {
            Reply.Rows rows = (Reply.Rows) session.execute("SELECT * FROM " + Printer.name(name) + order(), List.of());
            return new Reply.Rows(rows.command(), rows.names(), rows.types(), rows.cursor(), rows.notices(), schema);
        } catch (SqlException e) {
            // Its position is in a text that the caller has never seen.
            throw new SqlException(e.state(), e.reason()).causedBy(e);
        }
    }

    private String order() {
        if (schema == null) {
            return "";
        }
        List<String> columns = Stream.concat(
                        Stream.ofNullable(schema.nameOf(schema.keyColumn())),
                        Stream.ofNullable(schema.nameOf(schema.timeColumn())))
                .map(Printer::name)
                .toList();
        return columns.isEmpty() ? "" : " ORDER BY " + String.join(", ", columns);
    }
}
