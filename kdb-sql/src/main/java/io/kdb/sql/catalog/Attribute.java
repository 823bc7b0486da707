package io.kdb.sql.catalog;

import io.kdb.sql.constraint.TableConstraints;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import org.jspecify.annotations.Nullable;

/**
 * A column as the catalog describes it.
 *
 * @param declared the type that the catalog gives for it, or for its elements if it is an array
 * @param expression its default, or what it is generated from
 */
record Attribute(
        String name,
        DataType type,
        PgType declared,
        boolean notNull,
        @Nullable String expression,
        boolean generated) {
    static Attribute of(String name, DataType type) {
        return new Attribute(name, type, PgType.of(PgType.isArray(type) ? type.element() : type), false, null, false);
    }

    static Attribute of(TableConstraints table, int index) {
        ColumnSchema column = table.schema().columns().get(index);
        boolean generated = table.isGenerated(index);
        Expression value = generated ? table.generated(index) : table.defaultOf(index);
        return new Attribute(
                column.name(),
                column.type(),
                PgType.of(column.type()),
                table.isNotNull(index),
                value == null ? null : Printer.print(value),
                generated);
    }

    int typeOid() {
        return PgType.isArray(type) ? declared.arrayOid() : declared.oid();
    }

    int length() {
        return type.isArray() ? -1 : declared.length();
    }
}
