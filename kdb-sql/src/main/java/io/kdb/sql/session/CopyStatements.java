package io.kdb.sql.session;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.syntax.CopyFormat;
import io.kdb.sql.syntax.CopyStatement;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.FromItem;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Select;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** COPY. Rows that come in are one write, which is never tried again, since the client sends them only once. */
final class CopyStatements {
    private CopyStatements() {}

    static Reply run(CopyStatement statement, @Nullable CopyChannel channel, Execution execution) {
        if (channel == null) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "COPY works only over the PostgreSQL port; here use kdb import to load rows, and SELECT to read them");
        }
        long count = switch (statement) {
            case CopyStatement.In in -> load(in, channel, execution);
            case CopyStatement.TableOut out -> send(queryOf(out, execution), out.format(), channel, execution);
            case CopyStatement.QueryOut out -> send(out.query(), out.format(), channel, execution);
        };
        return execution.message(count + " row(s) copied", count);
    }

    private static long send(Query query, CopyFormat format, CopyChannel channel, Execution execution) {
        return channel.send((Reply.Rows) Queries.select(query, null, new PlanSlot(), execution), format);
    }

    private static long load(CopyStatement.In copy, CopyChannel channel, Execution execution) {
        Table table = TableWriter.target(execution.transaction().snapshot(), copy.table());
        TargetColumns columns = new TargetColumns(table.schema(), execution.functions());
        int[] targets = columns.indexesOf(copy.columns().isEmpty() ? settable(table.schema()) : copy.columns());
        Evaluator[] defaults = new Evaluator[columns.count()];
        Arrays.setAll(defaults, column -> Evaluators.compile(columns.defaultOf(column), List.of()));
        List<String> names = new ArrayList<>();
        List<DataType> types = new ArrayList<>();
        for (int target : targets) {
            columns.requireSettable(target, null);
            names.add(columns.get(target).name());
            types.add(columns.get(target).type());
        }
        TableWriter writer = execution.writer(table.id(), table.schema());
        BatchCursor rows = channel.receive(names, types, copy.format());
        long count = 0;
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            writer.insert(completed(batch, targets, defaults));
            count += batch.size();
        }
        if (count > 0) {
            execution.commit();
        }
        return count;
    }

    /** The rows with all the table's columns. */
    private static Batch completed(Batch given, int[] targets, Evaluator[] defaults) {
        Vector[] all = new Vector[defaults.length];
        for (int i = 0; i < targets.length; i++) {
            all[targets[i]] = given.column(i);
        }
        Arrays.setAll(all, column -> all[column] != null ? all[column] : defaults[column].evaluate(given));
        return new Batch(given.size(), all);
    }

    private static Query queryOf(CopyStatement.TableOut copy, Execution execution) {
        Position at = copy.table().at();
        List<Name> columns = copy.columns();
        if (columns.isEmpty() && execution.snapshot().table(copy.table().text()) instanceof Table table) {
            columns = MaterializedViews.isView(table) ? columns : settable(table.schema());
        }
        List<Select.Item> items = columns.isEmpty()
                ? List.of(new Select.Star(at, null))
                : columns.stream()
                        .<Select.Item>map(name ->
                                new Select.Output(new Expression.ColumnName(name.at(), null, name.text()), null))
                        .toList();
        FromItem from = new FromItem.Named(Name.PUBLIC, copy.table(), null, null);
        return Query.of(new Select(
                at, false, List.of(), items, from, null, null, null, List.of(), false, null, List.of(), null));
    }

    private static List<Name> settable(TableSchema schema) {
        TableConstraints constraints = TableConstraints.of(schema);
        return IntStream.range(0, schema.columns().size())
                .filter(column -> !constraints.isGenerated(column))
                .mapToObj(column -> Name.of(schema.columns().get(column).name()))
                .toList();
    }
}
