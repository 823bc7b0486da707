package io.kdb.sql.catalog;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.function.SqlFunction;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.setting.SettingFunctions;
import io.kdb.sql.syntax.TypeName;
import io.kdb.sql.syntax.Words;
import io.kdb.store.column.DataType;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The system tables, functions and casts that one statement can name. */
public final class SystemCatalog {
    /** Where PostgreSQL shows its materialized views. */
    private static final Set<String> SHOW_MATERIALIZED = Set.of("pg_class", "pg_attribute", "pg_matviews");

    private final Viewpoint viewpoint;
    private final FunctionContext context;
    private @Nullable Inventory inventory;

    /**
     * PostgreSQL leaves materialized views out of {@code information_schema}. Tools that read only that would miss
     * them, so here they are in it, unless the statement also reads where PostgreSQL has them and would get them twice.
     * Rows are made after the whole statement is bound, when this is known.
     */
    private volatile boolean findsMaterializedItself;

    public SystemCatalog(Viewpoint viewpoint, FunctionContext context) {
        this.viewpoint = viewpoint;
        this.context = context;
    }

    /** The rows of a system table. A name without a schema is looked for in {@code pg_catalog}. */
    public @Nullable Plan relation(@Nullable String schema, String name) {
        Namespace namespace = schema == null ? Namespace.PG_CATALOG : Namespace.named(schema);
        Relation table = namespace == null ? null : SystemTables.find(namespace, name);
        if (table == null) {
            return null;
        }
        if (SHOW_MATERIALIZED.contains(table.name())) {
            findsMaterializedItself = true;
        }
        Inventory seen = inventory();
        return new Plan.Rows(table.schema().sqlName() + "." + table.name(), outputs(table.attributes()), () -> {
            Entries rows = new Entries(table.attributes());
            if (table.schema() == Namespace.PG_CATALOG) {
                fill(table.name(), seen, rows);
            } else {
                fill(table.name(), new StandardRows(seen, rows, !findsMaterializedItself));
            }
            return rows.cursor();
        });
    }

    /** Every function that reads the catalog. */
    public List<SqlFunction> functions() {
        ObjectNames names = new ObjectNames(inventory());
        return Stream.of(
                        names.functions(),
                        new Definitions(inventory(), names).functions(),
                        new Privileges(inventory(), names).functions(),
                        new Sizes(inventory(), names).functions(),
                        SettingFunctions.of(viewpoint.settings(), viewpoint.sessionId()),
                        Activity.functions(viewpoint),
                        ServerFacts.ALL)
                .flatMap(List::stream)
                .toList();
    }

    /** A call of one of the {@link #functions}, or null if none has the name. */
    public @Nullable Expr call(String name, List<Expr> arguments) {
        return functions().stream()
                .filter(function -> function.names().contains(name.toLowerCase(Locale.ROOT)))
                .findAny()
                .map(function -> Functions.call(function, arguments, context))
                .orElse(null);
    }

    /** A cast to {@code regclass} or its like, which is a call of the function of that name. Null for other types. */
    public @Nullable Expr cast(Expr value, TypeName type) {
        return type.name().startsWith("REG") ? call(type.name(), List.of(value)) : null;
    }

    /** The rows of {@code pg_get_keywords()}. */
    public static Plan keywords() {
        List<Attribute> columns = Stream.of("word", "catcode", "catdesc")
                .map(name -> Attribute.of(name, DataType.STRING))
                .toList();
        Entries rows = new Entries(columns);
        Words.RESERVED.stream()
                .sorted()
                .forEach(word -> rows.add()
                        .set("word", word.toLowerCase(Locale.ROOT))
                        .set("catcode", "R")
                        .set("catdesc", "reserved"));
        return new Plan.Rows("pg_get_keywords()", outputs(columns), rows::cursor);
    }

    private static List<Variable> outputs(List<Attribute> columns) {
        return columns.stream()
                .map(column -> new Variable(column.name(), column.type()))
                .toList();
    }

    private synchronized Inventory inventory() {
        if (inventory == null) {
            inventory = new Inventory(viewpoint);
        }
        return inventory;
    }

    /** The tables that are not named here are empty, since KDB has no such objects. */
    private void fill(String table, Inventory seen, Entries rows) {
        RelationRows relations = new RelationRows(seen, rows);
        ServerRows server = new ServerRows(seen, rows);
        switch (table) {
            case "pg_am" -> relations.accessMethods();
            case "pg_attrdef" -> relations.defaults();
            case "pg_attribute" -> relations.attributes();
            case "pg_class" -> relations.classes();
            case "pg_constraint" -> relations.constraints();
            case "pg_index" -> relations.indexes();
            case "pg_indexes" -> relations.indexList();
            case "pg_matviews" -> relations.materializedViewList();
            case "pg_stat_all_tables", "pg_stat_user_tables" -> relations.statistics();
            case "pg_tables" -> relations.tableList();
            case "pg_views" -> relations.viewList();
            case "pg_auth_members" -> server.memberships();
            case "pg_database" -> server.databases();
            case "pg_namespace" -> server.namespaces();
            case "pg_roles" -> server.roles();
            case "pg_settings" -> server.settings();
            case "pg_stat_activity" -> viewpoint.activities().forEach(activity -> activity.addTo(rows));
            case "pg_tablespace" -> server.tablespaces();
            case "pg_timezone_names" -> server.timeZones(Instant.EPOCH.plusNanos(context.nowNanos()));
            case "pg_user" -> server.users();
            case "pg_collation" -> TypeRows.collations(rows);
            case "pg_language" -> TypeRows.languages(rows);
            case "pg_proc" -> TypeRows.functions(rows);
            case "pg_type" -> TypeRows.types(rows);
            default -> {}
        }
    }

    private static void fill(String table, StandardRows rows) {
        switch (table) {
            case "character_sets" -> rows.characterSets();
            case "columns" -> rows.columns();
            case "constraint_column_usage" -> rows.constraintColumnUsage();
            case "key_column_usage" -> rows.keyColumnUsage();
            case "referential_constraints" -> rows.referentialConstraints();
            case "schemata" -> rows.schemata();
            case "table_constraints" -> rows.tableConstraints();
            case "table_privileges" -> rows.tablePrivileges();
            case "tables" -> rows.tables();
            case "views" -> rows.views();
            default -> {}
        }
    }
}
