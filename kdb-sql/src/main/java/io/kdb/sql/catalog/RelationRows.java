package io.kdb.sql.catalog;

import io.kdb.sql.syntax.TableStatement;
import io.kdb.store.table.Table;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of {@code pg_catalog} that describe relations, their columns and their keys. */
record RelationRows(Inventory inventory, Entries rows) {
    private static final int HEAP = 2;
    private static final int BTREE = 403;
    private static final int PAGE_BYTES = 8192;

    void accessMethods() {
        rows.add().set("oid", HEAP).set("amname", "heap").set("amtype", "t");
        rows.add().set("oid", BTREE).set("amname", "btree").set("amtype", "i");
    }

    void classes() {
        Set<Long> linked = linkedTables();
        for (Relation relation : inventory.relations()) {
            Table table = relation.table();
            int method = switch (relation.sort()) {
                case TABLE, MATERIALIZED_VIEW -> HEAP;
                case INDEX -> BTREE;
                case VIEW -> 0;
            };
            rows.add()
                    .set("oid", relation.oid())
                    .set("relname", relation.name())
                    .set("relnamespace", relation.schema().oid())
                    .set("relowner", Account.OWNER.oid())
                    .set("relam", method)
                    .set("relpages", Math.min(Integer.MAX_VALUE, Math.ceilDiv(relation.bytes(), PAGE_BYTES)))
                    .set("reltuples", table == null ? -1.0 : (double) table.rowCount())
                    .set("relhasindex", hasIndex(relation))
                    .set("relpersistence", "p")
                    .set("relkind", relation.sort().relkind)
                    .set("relnatts", relation.attributes().size())
                    .set("relhasrules", relation.query() != null)
                    .set("relhastriggers", linked.contains(relation.oid()))
                    .set("relispopulated", true)
                    .set("relreplident", relation.table() == null ? "n" : "d");
        }
    }

    void attributes() {
        for (Relation relation : inventory.relations()) {
            int number = 0;
            for (Attribute column : relation.attributes()) {
                rows.add()
                        .set("attrelid", relation.oid())
                        .set("attname", column.name())
                        .set("atttypid", column.typeOid())
                        .setAll(-1, "attstattarget", "attcacheoff")
                        .set("attlen", column.length())
                        .set("attnum", ++number)
                        .set("attndims", column.type().isArray() ? 1 : 0)
                        .set("atttypmod", PgType.modifierOf(column.type()))
                        .set("attbyval", TypeRows.isByValue(column.length()))
                        .set("attalign", TypeRows.alignment(column.length()))
                        .set("attstorage", TypeRows.storage(column.length()))
                        .set("attnotnull", column.notNull())
                        .set("atthasdef", column.expression() != null)
                        .set("attgenerated", column.generated() ? "s" : "")
                        .set("attislocal", true)
                        .set("attcollation", TypeRows.collation(column.declared()));
            }
        }
    }

    void defaults() {
        for (Relation table : inventory.relations(Relation.Sort.TABLE)) {
            int number = 0;
            for (Attribute column : table.attributes()) {
                number++;
                if (column.expression() != null) {
                    rows.add()
                            .set("oid", inventory.oid("default " + table.oid() + " " + column.name()))
                            .set("adrelid", table.oid())
                            .set("adnum", number)
                            .set("adbin", column.expression());
                }
            }
        }
    }

    void constraints() {
        for (Key key : inventory.keys()) {
            rows.add()
                    .set("oid", key.oid())
                    .set("conname", key.name())
                    .set("connamespace", Namespace.PUBLIC.oid())
                    .set("conrelid", key.table().oid())
                    .setAll(true, "convalidated", "conislocal", "connoinherit")
                    .set("conkey", key.columns());
            switch (key) {
                case Key.Unique unique ->
                    rows.set("contype", unique.isPrimary() ? "p" : "u")
                            .set("conindid", unique.index().oid())
                            .setAll(" ", "confupdtype", "confdeltype", "confmatchtype");
                case Key.Foreign foreign ->
                    rows.set("contype", "f")
                            .set("conindid", foreign.parent().index().oid())
                            .set("confrelid", foreign.parent().table().oid())
                            .set("confkey", foreign.parent().columns())
                            .set("confupdtype", "r")
                            .set("confdeltype", actionLetter(foreign.onDelete()))
                            .set("confmatchtype", "s");
            }
        }
    }

    void indexes() {
        for (Key.Unique key : inventory.keys(Key.Unique.class)) {
            List<Integer> zeros = Collections.nCopies(key.columns().size(), 0);
            rows.add()
                    .set("indexrelid", key.index().oid())
                    .set("indrelid", key.table().oid())
                    .setAll(key.columns().size(), "indnatts", "indnkeyatts")
                    .setAll(true, "indisunique", "indimmediate", "indisvalid", "indisready", "indislive")
                    .set("indisprimary", key.isPrimary())
                    .set("indnullsnotdistinct", !key.isPrimary())
                    .set("indkey", Entries.vector(key.columns()))
                    .setAll(Entries.vector(zeros), "indcollation", "indclass", "indoption");
        }
    }

    void indexList() {
        for (Key.Unique key : inventory.keys(Key.Unique.class)) {
            add(key.table(), "tablename").set("indexname", key.name()).set("indexdef", key.indexDefinition());
        }
    }

    void tableList() {
        Set<Long> linked = linkedTables();
        for (Relation table : inventory.relations(Relation.Sort.TABLE)) {
            add(table, "tablename")
                    .set("tableowner", Account.OWNER.name())
                    .set("hasindexes", hasIndex(table))
                    .set("hastriggers", linked.contains(table.oid()))
                    .setAll(false, "hasrules", "rowsecurity");
        }
    }

    void viewList() {
        for (Relation view : inventory.relations(Relation.Sort.VIEW)) {
            add(view, "viewname").set("viewowner", Account.OWNER.name()).set("definition", view.query());
        }
    }

    void materializedViewList() {
        for (Relation view : inventory.relations(Relation.Sort.MATERIALIZED_VIEW)) {
            add(view, "matviewname")
                    .set("matviewowner", Account.OWNER.name())
                    .set("hasindexes", false)
                    .set("ispopulated", true)
                    .set("definition", view.query());
        }
    }

    /** Scans and writes are not counted by table, so those columns stay NULL. */
    void statistics() {
        for (Relation relation : inventory.relations()) {
            if (relation.table() instanceof Table table) {
                add(relation, "relname").set("relid", relation.oid()).set("n_live_tup", table.rowCount());
            }
        }
    }

    private Entries add(Relation relation, String nameColumn) {
        return rows.add().set("schemaname", relation.schema().sqlName()).set(nameColumn, relation.name());
    }

    private boolean hasIndex(Relation relation) {
        return relation.takesWrites() && inventory.uniqueKey(relation.oid()) != null;
    }

    /** The tables at either end of a foreign key. PostgreSQL gives those triggers, and psql looks for keys only then. */
    private Set<Long> linkedTables() {
        return inventory.keys(Key.Foreign.class).stream()
                .flatMap(
                        key -> Stream.of(key.table().oid(), key.parent().table().oid()))
                .collect(Collectors.toSet());
    }

    private static String actionLetter(TableStatement.OnDelete action) {
        return switch (action) {
            case RESTRICT -> "r";
            case CASCADE -> "c";
            case SET_NULL -> "n";
        };
    }
}
