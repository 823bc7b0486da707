package io.kdb.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that creates, changes or removes a table. */
public sealed interface TableStatement extends Statement {
    Name table();

    /** Keys that were written on a column arrive in {@code primaryKey} and {@code foreignKeys} like the others. */
    record CreateTable(
            Name table,
            boolean ifNotExists,
            List<ColumnSpec> columns,
            List<Name> primaryKey,
            List<ForeignKeySpec> foreignKeys,
            TableOptions options)
            implements TableStatement {}

    record CreateTableAs(Name table, boolean ifNotExists, Query query, TableOptions options)
            implements TableStatement {}

    record DropTable(Name table, boolean ifExists, boolean cascade) implements TableStatement {}

    record Truncate(Name table) implements TableStatement {}

    record RenameTable(Name table, Name newName) implements TableStatement {}

    record AddColumn(Name table, boolean ifNotExists, ColumnSpec column) implements TableStatement {}

    record DropColumn(Name table, boolean ifExists, Name column) implements TableStatement {}

    record RenameColumn(Name table, Name column, Name newName) implements TableStatement {}

    record DropPartitionList(Name table, List<Expression.StringLiteral> partitions) implements TableStatement {}

    record DropPartitionWhere(Name table, Expression condition) implements TableStatement {}

    /** No span ({@code NONE}, or a span of zero) keeps rows for ever. */
    record SetTtl(Name table, @Nullable Span ttl) implements TableStatement {}

    /** It is checked, and builds nothing. Tools such as pandas send one with each table that they create. */
    record CreateIndex(Name index, Name table, List<Name> columns) implements TableStatement {}

    record SetKey(Name table, Name column) implements TableStatement {}

    record ColumnSpec(
            Name name,
            TypeName type,
            boolean notNull,
            @Nullable Expression defaultValue,
            @Nullable Expression generated) {}

    /** With no parent columns, it refers to the parent's primary key. */
    record ForeignKeySpec(List<Name> columns, Name parent, List<Name> parentColumns, OnDelete onDelete) {}

    /** What deleting a parent row does to the rows that refer to it. */
    enum OnDelete {
        RESTRICT,
        CASCADE,
        SET_NULL
    }

    /** What follows the columns. Each is absent or empty unless it was written. */
    record TableOptions(
            @Nullable Name timeColumn,
            @Nullable PartitionUnit partitionBy,
            @Nullable Name key,
            @Nullable Span ttl,
            List<Name> dedupKeys) {}
}
