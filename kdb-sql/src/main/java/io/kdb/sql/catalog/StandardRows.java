package io.kdb.sql.catalog;

import java.util.List;

/**
 * The rows of {@code information_schema}.
 *
 * @param withMaterialized whether materialized views are listed, as views
 */
record StandardRows(Inventory inventory, Entries rows, boolean withMaterialized) {
    void characterSets() {
        rows.add()
                .setAll("UTF8", "character_set_name", "form_of_use")
                .set("character_repertoire", "UCS")
                .set("default_collate_catalog", Inventory.DATABASE);
    }

    void schemata() {
        for (Namespace schema : Namespace.values()) {
            rows.add()
                    .set("catalog_name", Inventory.DATABASE)
                    .set("schema_name", schema.sqlName())
                    .set("schema_owner", Account.OWNER.name());
        }
    }

    void tables() {
        for (Relation relation : listed()) {
            add(relation)
                    .set("table_type", relation.sort() == Relation.Sort.TABLE ? "BASE TABLE" : "VIEW")
                    .set("is_insertable_into", yesOrNo(relation.takesWrites()))
                    .set("is_typed", "NO");
        }
    }

    void views() {
        for (Relation view : listed()) {
            if (view.sort() != Relation.Sort.TABLE) {
                add(view)
                        .set("view_definition", view.query())
                        .set("check_option", "NONE")
                        .setAll("NO", "is_updatable", "is_insertable_into", "is_trigger_updatable")
                        .setAll("NO", "is_trigger_deletable", "is_trigger_insertable_into");
            }
        }
    }

    void columns() {
        for (Relation relation : listed()) {
            int number = 0;
            for (Attribute column : relation.attributes()) {
                add(relation)
                        .set("column_name", column.name())
                        .set("ordinal_position", ++number)
                        .set("dtd_identifier", String.valueOf(number))
                        .set(column.generated() ? "generation_expression" : "column_default", column.expression())
                        .set("is_nullable", yesOrNo(!column.notNull()))
                        .setAll("NO", "is_self_referencing", "is_identity", "identity_cycle")
                        .set("is_generated", column.generated() ? "ALWAYS" : "NEVER")
                        .set("is_updatable", yesOrNo(relation.takesWrites()));
                describeType(column);
            }
        }
    }

    void tableConstraints() {
        for (Key key : inventory.keys()) {
            name("constraint", key, add(key.table()))
                    .setAll("NO", "is_deferrable", "initially_deferred")
                    .set("enforced", "YES");
            switch (key) {
                case Key.Unique unique when unique.isPrimary() -> rows.set("constraint_type", "PRIMARY KEY");
                case Key.Unique _ -> rows.set("constraint_type", "UNIQUE").set("nulls_distinct", "NO");
                case Key.Foreign _ -> rows.set("constraint_type", "FOREIGN KEY");
            }
        }
    }

    void keyColumnUsage() {
        for (Key key : inventory.keys()) {
            int position = 0;
            for (String column : key.columnNames()) {
                name("constraint", key, add(key.table()))
                        .set("column_name", column)
                        .set("ordinal_position", ++position)
                        .set("position_in_unique_constraint", key instanceof Key.Foreign ? position : null);
            }
        }
    }

    void constraintColumnUsage() {
        for (Key key : inventory.keys()) {
            Key used = key instanceof Key.Foreign foreign ? foreign.parent() : key;
            used.columnNames()
                    .forEach(
                            column -> name("constraint", key, add(used.table())).set("column_name", column));
        }
    }

    void referentialConstraints() {
        for (Key.Foreign key : inventory.keys(Key.Foreign.class)) {
            name("unique_constraint", key.parent(), name("constraint", key, rows.add()))
                    .set("match_option", "NONE")
                    .set("update_rule", "RESTRICT")
                    .set("delete_rule", key.deleteRule());
        }
    }

    void tablePrivileges() {
        Account caller = Account.caller(inventory);
        for (Relation relation : listed()) {
            for (String privilege : Privileges.held(caller, relation)) {
                add(relation)
                        .set("grantor", Account.OWNER.name())
                        .set("grantee", caller.name())
                        .set("privilege_type", privilege)
                        .setAll("NO", "is_grantable", "with_hierarchy");
            }
        }
    }

    private void describeType(Attribute column) {
        boolean isArray = PgType.isArray(column.type());
        PgType type = column.declared();
        rows.set("data_type", isArray ? "ARRAY" : type.sqlName())
                .set("udt_catalog", Inventory.DATABASE)
                .set("udt_schema", Namespace.PG_CATALOG.sqlName())
                .set("udt_name", (isArray ? "_" : "") + type.typeName());
        switch (isArray ? PgType.UNKNOWN : type) {
            case INT2, INT4, INT8 -> digits(type.length() * Byte.SIZE, 2).set("numeric_scale", 0);
            case FLOAT4 -> digits(Float.PRECISION, 2);
            case FLOAT8 -> digits(Double.PRECISION, 2);
            case NUMERIC ->
                digits(column.type().precision(), 10)
                        .set("numeric_scale", column.type().scale());
            case DATE -> rows.set("datetime_precision", 0);
            case TIMESTAMPTZ, INTERVAL -> rows.set("datetime_precision", 6);
            default -> {}
        }
    }

    private Entries digits(int precision, int radix) {
        return rows.set("numeric_precision", precision).set("numeric_precision_radix", radix);
    }

    private List<Relation> listed() {
        return inventory.relations().stream()
                .filter(relation -> relation.sort() != Relation.Sort.INDEX)
                .filter(relation -> withMaterialized || relation.sort() != Relation.Sort.MATERIALIZED_VIEW)
                .toList();
    }

    private Entries add(Relation relation) {
        return rows.add()
                .set("table_catalog", Inventory.DATABASE)
                .set("table_schema", relation.schema().sqlName())
                .set("table_name", relation.name());
    }

    private static Entries name(String prefix, Key key, Entries row) {
        return row.set(prefix + "_catalog", Inventory.DATABASE)
                .set(prefix + "_schema", Namespace.PUBLIC.sqlName())
                .set(prefix + "_name", key.name());
    }

    private static String yesOrNo(boolean truth) {
        return truth ? "YES" : "NO";
    }
}
