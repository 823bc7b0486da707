package io.kdb.sql.stream;

import io.kdb.sql.constraint.TargetColumns;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.JsonRows;
import io.kdb.sql.file.cell.TimeForm;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.write.TableWriter;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records that each hold one JSON object, for a table that exists.
 *
 * @param unit that of times that are numbers, if it is known
 */
public record JsonFormat(String table, TimeForm.@Nullable Unit unit) implements RecordFormat {
    @Override
    public Parsed parse(List<StreamRecord> records, Snapshot snapshot, FunctionContext functions) {
        Table target = find(snapshot);
        return new JsonObjects(records, target.id(), new TargetColumns(target.schema(), functions), unit);
    }

    /** A missing table is no fault of the records, which can wait for it. */
    private Table find(Snapshot snapshot) {
        try {
            return TableWriter.target(snapshot, Name.of(table));
        } catch (SqlException e) {
            throw new SqlException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "there is no table '" + table + "' for the JSON records; create it")
                    .causedBy(e);
        }
    }

    private record JsonObjects(
            List<StreamRecord> records, int tableId, TargetColumns table, TimeForm.@Nullable Unit unit)
            implements Parsed {
        @Override
        public List<TableSchema> tables() {
            return List.of(table.schema());
        }

        @Override
        public boolean reshapes() {
            return false;
        }

        @Override
        public long writeTo(Transaction transaction, Runnable checkCancelled) {
            List<StreamRecord> filled =
                    records.stream().filter(each -> each.value().length > 0).toList();
            TableWriter writer =
                    new TableWriter(transaction, tableId, table.schema(), table.functions(), checkCancelled);
            for (int from = 0; from < filled.size(); from += Batch.MAX_ROWS) {
                List<StreamRecord> block = filled.subList(from, Math.min(filled.size(), from + Batch.MAX_ROWS));
                JsonRows rows = new JsonRows(table, unit, block.size());
                block.forEach(each -> rows.add(each.value()));
                writer.insert(rows.toBatch(
                        column -> transaction.symbols(tableId, column),
                        row -> block.get(row).timeNanos()));
            }
            writer.finish();
            return filled.size();
        }
    }
}
