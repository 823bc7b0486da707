package io.kdb.sql.view.definition;

import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import java.util.List;

/**
 * How the rows of a view follow from those of its base table: each view row is computed from one bucket of one key,
 * and with moving windows also from those before it. The buckets of a view that does not group are instants.
 *
 * @param timeColumn the column of the view that holds the start of the bucket
 * @param timeGroup the place of that bucket among the keys of the aggregate
 * @param identity the columns of the view that tell which row a new row replaces
 * @param keepsArrivals whether each row is one of the table, and has that row's arrival number after its columns
 */
public record ViewShape(
        Buckets buckets, int timeColumn, int timeGroup, Key key, List<Integer> identity, boolean keepsArrivals) {
    /**
     * A column of the base table that the view groups by and shows, or that its windows are partitioned by.
     *
     * @param viewColumn {@link TableSchema#NO_COLUMN} if the view does not show the key of its windows
     * @param groupIndex its place among the keys of the aggregate
     */
    public record Key(int baseColumn, int viewColumn, int groupIndex, DataType type) {
        /** A view without a key acts as if all rows had the same one. */
        static final Key NONE =
                new Key(TableSchema.NO_COLUMN, TableSchema.NO_COLUMN, TableSchema.NO_COLUMN, DataType.NULL);

        public boolean exists() {
            return baseColumn != TableSchema.NO_COLUMN;
        }

        /** Whether a table can be clustered by it. */
        public boolean canCluster() {
            return type.equals(DataType.SYMBOL) || type.form() == DataType.Form.LONG;
        }

        /** The key of a row, from whichever column holds it in that batch. Keys that group together are equal. */
        public Literal of(Batch rows, int column, int row) {
            if (!exists()) {
                return Literal.NULL;
            }
            Object value = rows.column(column).get(row);
            return new Literal(value instanceof Double number ? (Object) (number + 0.0) : value, type);
        }
    }
}
