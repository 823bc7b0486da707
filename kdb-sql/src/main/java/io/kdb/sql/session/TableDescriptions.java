package io.kdb.sql.session;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.PartitionUnit;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What SHOW says of one table or materialized view. */
final class TableDescriptions {
    private TableDescriptions() {}

    static Listing columns(Table table) {
        Listing listing = new Listing()
                .column("name", DataType.STRING)
                .column("type", DataType.STRING)
                .column("not_null", DataType.BOOLEAN)
                .column("default_value", DataType.STRING)
                .column("generated", DataType.STRING)
                .column("is_time", DataType.BOOLEAN)
                .column("is_key", DataType.BOOLEAN)
                .column("is_unique_key", DataType.BOOLEAN);
        TableSchema schema = table.schema();
        TableConstraints constraints = TableConstraints.of(schema);
        for (int i = 0; i < schema.columns().size(); i++) {
            listing.row(
                    schema.columns().get(i).name(),
                    schema.columns().get(i).type().toString(),
                    flag(constraints.isNotNull(i)),
                    text(constraints.defaultOf(i)),
                    text(constraints.generated(i)),
                    flag(i == schema.timeColumn()),
                    flag(i == schema.keyColumn()),
                    flag(constraints.key().contains(i)));
        }
        return listing;
    }

    /** The statement that creates a table or a materialized view as it is now. */
    static String createSql(Table table, Snapshot snapshot) {
        if (MaterializedViews.isView(table)) {
            return MaterializedViews.definition(table);
        }
        TableSchema schema = table.schema();
        TableConstraints constraints = TableConstraints.of(schema);
        TableStatement.TableOptions options = new TableStatement.TableOptions(
                name(schema, schema.timeColumn()),
                schema.isTimeSeries()
                        ? PartitionUnit.valueOf(schema.partitioning().name())
                        : null,
                name(schema, schema.keyColumn()),
                Ttl.of(schema),
                constraints.dedupKeyNames());
        return Printer.print(new TableStatement.CreateTable(
                Name.of(schema.name()),
                false,
                IntStream.range(0, schema.columns().size())
                        .mapToObj(constraints::columnSpec)
                        .toList(),
                constraints.primaryKeyNames(),
                TableConstraints.foreignKeySpecs(table, snapshot),
                options));
    }

    private static @Nullable Name name(TableSchema schema, int column) {
        return column == TableSchema.NO_COLUMN
                ? null
                : Name.of(schema.columns().get(column).name());
    }

    private static @Nullable String text(@Nullable Expression expression) {
        return expression == null ? null : Printer.print(expression);
    }

    private static long flag(boolean value) {
        return value ? 1 : 0;
    }
}
