package io.kdb.sql.write;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.function.ValueText;
import io.kdb.store.Transaction;
import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One table in one transaction.
 *
 * <p>A row's <i>identity</i> is three columns: its clock value, its clustering key (any number in a table without one)
 * and its arrival number.
 */
record Destination(Transaction transaction, int id, TableConstraints constraints) {
    static final int IDENTITY_WIDTH = 3;
    static final int ARRIVAL = 2;

    TableSchema schema() {
        return constraints.schema();
    }

    /** The table with all that the transaction has written so far. */
    Table current() {
        return Objects.requireNonNull(transaction.current().table(id));
    }

    /** The columns to scan for a row's identity, and then some more. */
    List<Integer> identityAnd(List<Integer> more) {
        int key = schema().keyColumn() == TableSchema.NO_COLUMN ? ScanSpec.ARRIVAL : schema().keyColumn();
        return Stream.concat(Stream.of(schema().clockColumn(), key, ScanSpec.ARRIVAL), more.stream())
                .toList();
    }

    List<Integer> allColumns() {
        return IntStream.range(0, schema().columns().size()).boxed().toList();
    }

    List<DataType> typesOf(List<Integer> columns) {
        return columns.stream()
                .map(column -> column == ScanSpec.ARRIVAL
                        ? DataType.LONG
                        : schema().columns().get(column).type())
                .toList();
    }

    KeyHashes keyHashes() {
        return transaction.memo(id, KeyHashes.class, KeyHashes::new);
    }

    void append(Batch rows) {
        transaction.append(id, rows);
        keyHashes().add(rows, constraints.key());
    }

    /** Puts rows in the place of those with some identities, under the same arrival numbers. */
    void replace(Batch identities, Batch rows) {
        transaction.delete(id, identities);
        transaction.replace(id, rows, identities.column(ARRIVAL));
        keyHashes().add(rows, constraints.key());
    }

    /** A key for a message: {@code (a, b) = (1, x)}. */
    String describe(List<Integer> columns, Batch keys, int row) {
        List<DataType> types = typesOf(columns);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> keys.column(i).isNull(row)
                        ? "NULL"
                        : ValueText.format(keys.column(i).get(row), types.get(i)))
                .collect(Collectors.joining(", ", constraints.describe(columns) + " = (", ")"));
    }
}
