package io.kdb.sql.session;

import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;

/** The forms of SHOW. */
final class ShowStatements {
    private ShowStatements() {}

    static Reply run(ShowStatement statement, Execution execution) {
        Listing listing = switch (statement) {
            case ShowStatement.ShowTables _ -> tables(execution.snapshot());
            case ShowStatement.ShowOption(Name name) ->
                new Listing()
                        .column(name.text(), DataType.STRING)
                        .row(execution.options().get(name));
            case ShowStatement.ShowViews _ -> throw Failures.unsupported(null, "SHOW VIEWS");
            case ShowStatement.ShowColumns _ -> throw Failures.unsupported(null, "SHOW COLUMNS");
            case ShowStatement.ShowPartitions _ -> throw Failures.unsupported(null, "SHOW PARTITIONS");
            case ShowStatement.ShowCreate _ -> throw Failures.unsupported(null, "SHOW CREATE");
        };
        return listing.reply(execution);
    }

    private static Listing tables(Snapshot snapshot) {
        Listing listing = new Listing().column("table_name", DataType.STRING);
        for (Table table : snapshot.tables()) {
            if (!MaterializedViews.isView(table)) {
                listing.row(table.schema().name());
            }
        }
        return listing;
    }
}
