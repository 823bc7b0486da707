package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.column.DataType;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.Arrays;
import java.util.Comparator;

/** The forms of SHOW. */
final class ShowStatements {
    private ShowStatements() {}

    static Reply run(ShowStatement statement, Execution execution) {
        Listing listing = switch (statement) {
            case ShowStatement.ShowTables _ -> tables(execution.snapshot());
            case ShowStatement.ShowOption(Name name) -> {
                Setting setting = SessionStatements.setting(name);
                yield new Listing()
                        .column(setting.toString(), DataType.STRING)
                        .row(execution.options().get(setting));
            }
            case ShowStatement.ShowOptions _ -> settings(execution.options());
            case ShowStatement.ShowUsers _ ->
                UserStatements.list(execution.engine().accounts());
            case ShowStatement.ShowViews _ -> ViewLists.showViews(execution.snapshot());
            case ShowStatement.ShowColumns(Name name) -> TableDescriptions.columns(table(name, execution));
            case ShowStatement.ShowPartitions(Name name) -> PartitionStatements.show(table(name, execution), execution);
            case ShowStatement.ShowCreate(Name name) ->
                new Listing().column("create_sql", DataType.STRING).row(createSql(name, execution));
        };
        return listing.reply(execution);
    }

    private static Listing settings(SessionOptions options) {
        Listing listing = new Listing()
                .column("name", DataType.STRING)
                .column("setting", DataType.STRING)
                .column("description", DataType.STRING);
        Arrays.stream(Setting.values())
                .sorted(Comparator.comparing(Setting::name))
                .forEach(setting -> listing.row(setting.toString(), options.get(setting), setting.description()));
        return listing;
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

    private static String createSql(Name name, Execution execution) {
        return SavedView.find(execution.snapshot(), name.text()) instanceof SavedView view
                ? view.statement()
                : TableDescriptions.createSql(table(name, execution), execution.snapshot());
    }

    private static Table table(Name name, Execution execution) {
        if (SavedView.find(execution.snapshot(), name.text()) != null) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "table '" + name + "' does not exist; for the columns of this view use SELECT * FROM " + name
                            + " LIMIT 1");
        }
        Table table = execution.snapshot().table(name.text());
        if (table == null) {
            throw Failures.noSuchTable(name);
        }
        return table;
    }
}
