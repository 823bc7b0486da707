package io.kdb.sql.file.parquet;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.store.column.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a {@link Dataset}.
 *
 * @param meaning in the first file where it is more than NULL
 * @param type one that holds its values in all files; null for text that may be a STRING or a SYMBOL, or in a folder's
 *     name anything
 * @param hasNulls whether a NULL is known of
 */
public record Column(
        String name,
        Origin origin,
        Meaning meaning,
        @Nullable DataType type,
        boolean hasNulls) {
    /** Where its values are, from the likeliest place of a table's time to the least. */
    public enum Origin {
        /** In the files, whose writer found its rows by it. */
        INDEX,
        FILE,
        FOLDER
    }

    Column withNulls() {
        return new Column(name, origin, meaning, type, true);
    }

    /** This column and that of its name in another file. */
    Column and(Column other) {
        Column first = DataType.NULL.equals(type) ? other : this;
        DataType common = DataType.NULL.equals(type) || DataType.NULL.equals(other.type) ? first.type : common(other);
        return new Column(name, first.origin, first.meaning, common, hasNulls || other.hasNulls);
    }

    private @Nullable DataType common(Column other) {
        if (origin == Origin.FOLDER || other.origin == Origin.FOLDER) {
            return type == null ? other.type : type;
        }
        DataType one = meaning.type().isText() || type == null ? meaning.type() : type;
        DataType two = other.meaning.type();
        if (one.equals(two) || (one.isText() && two.isText())) {
            return type;
        }
        if (one.isInteger() && two.isInteger()) {
            return DataType.LONG;
        }
        if (one.isNumber() && two.isNumber()) {
            return one.equals(DataType.DOUBLE) || two.equals(DataType.DOUBLE)
                    ? DataType.DOUBLE
                    : DataType.decimal(DataType.MAX_DECIMAL_PRECISION, Math.max(one.scale(), two.scale()));
        }
        throw new SqlException(
                SqlState.DATATYPE_MISMATCH,
                "column '" + name + "' is " + two + ", but " + one + " in the files before it; import them apart");
    }
}
