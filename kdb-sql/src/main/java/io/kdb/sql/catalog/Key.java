package io.kdb.sql.catalog;

import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.TableStatement;
import java.util.List;
import java.util.stream.Collectors;

/** A constraint on columns of a table. PostgreSQL numbers columns from 1, and so do these. */
sealed interface Key {
    long oid();

    String name();

    Relation table();

    List<Integer> columns();

    /** The clause of CREATE TABLE that would declare it in PostgreSQL. */
    String definition();

    default List<String> columnNames() {
        List<Attribute> all = table().attributes();
        return columns().stream().map(number -> all.get(number - 1).name()).toList();
    }

    default String columnList() {
        return columnNames().stream().map(Printer::name).collect(Collectors.joining(", ", "(", ")"));
    }

    /** A primary key or the DEDUP keys. No index backs them, but clients find keys through one, so one is listed. */
    record Unique(long oid, Relation index, Relation table, List<Integer> columns, boolean isPrimary) implements Key {
        @Override
        public String name() {
            return index.name();
        }

        @Override
        public String definition() {
            return (isPrimary ? "PRIMARY KEY " : "UNIQUE ") + columnList();
        }

        String indexDefinition() {
            return "CREATE UNIQUE INDEX %s ON public.%s USING btree %s"
                    .formatted(index.sqlName(), table.sqlName(), columnList());
        }
    }

    record Foreign(
            long oid,
            String name,
            Relation table,
            List<Integer> columns,
            Unique parent,
            TableStatement.OnDelete onDelete)
            implements Key {
        @Override
        public String definition() {
            String action = onDelete == TableStatement.OnDelete.RESTRICT ? "" : " ON DELETE " + deleteRule();
            return "FOREIGN KEY " + columnList() + " REFERENCES "
                    + parent.table().sqlName() + parent.columnList() + action;
        }

        String deleteRule() {
            return onDelete.name().replace('_', ' ');
        }
    }
}
