package io.kdb.sql.catalog;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.OBJECT_ID;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.ObjectId;
import io.kdb.sql.function.QuotingFunctions;
import io.kdb.sql.function.Row;
import io.kdb.sql.function.SqlFunction;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** From the names of objects to their oids and back. Where a function takes an object, it takes either. */
record ObjectNames(Inventory inventory) {
    private static final Pattern DIGITS = Pattern.compile("\\d{1,10}");
    private static final Map<String, PgType> TYPE_ALIASES =
            Map.of("int", PgType.INT4, "float", PgType.FLOAT8, "decimal", PgType.NUMERIC);

    /** One sort of object. Both look-ups give null where there is no such object. */
    private record Sort(
            String noun,
            SqlState missing,
            Function<String, @Nullable Long> oids,
            LongFunction<@Nullable String> names) {
        @Nullable
        Long find(Object object) {
            return switch (object) {
                case Long oid -> oid;
                case ObjectId id -> id.oid();
                case String text when DIGITS.matcher(text).matches() -> Long.valueOf(text);
                case String name -> oids.apply(name);
                default ->
                    throw new SqlException(
                            SqlState.DATATYPE_MISMATCH, "a " + noun + " is given by its name or its oid");
            };
        }

        long require(@Nullable Object object) {
            if (find(Objects.requireNonNull(object)) instanceof Long oid) {
                return oid;
            }
            throw new SqlException(missing, noun + " '" + object + "' does not exist");
        }

        /** As in PostgreSQL, an oid that no object has prints as its number, and zero as a dash. */
        ObjectId identify(long oid) {
            return new ObjectId(oid, Objects.requireNonNullElse(names.apply(oid), oid == 0 ? "-" : Long.toString(oid)));
        }
    }

    List<SqlFunction> functions() {
        return Stream.of(
                        casts("regclass", relations()),
                        casts("regtype", types()),
                        casts("regnamespace", schemas()),
                        casts("regrole", roles()),
                        casts("regproc", procedures()),
                        List.of(
                                function(
                                        "format_type",
                                        "The name in PostgreSQL of the type with an oid and a modifier.",
                                        takes(LONG, LONG)
                                                .binds(
                                                        STRING,
                                                        site -> site.rowsWithNulls(
                                                                DataType.STRING, ObjectNames::formatType))),
                                function(
                                        "pg_get_userbyid",
                                        "The name of the user or role with an oid.",
                                        takes(LONG)
                                                .rows(
                                                        STRING,
                                                        row -> account(row.integer(0)) instanceof Account account
                                                                ? account.name()
                                                                : "unknown (OID=" + row.integer(0) + ")")),
                                function(
                                        "pg_table_is_visible",
                                        "Whether a table or view can be named without its schema.",
                                        takes(LONG)
                                                .rows(
                                                        BOOLEAN,
                                                        row -> inventory.relation(row.integer(0))
                                                                        instanceof Relation found
                                                                ? isVisible(found)
                                                                : null)),
                                function(
                                        "pg_partition_ancestors",
                                        "The table itself, since none is a partition of another.",
                                        takes(ANY)
                                                .rows(
                                                        OBJECT_ID,
                                                        row -> relations()
                                                                .identify(relations()
                                                                        .require(row.value(0))))),
                                function(
                                        "pg_type_is_visible, pg_function_is_visible, pg_collation_is_visible, pg_operator_is_visible, pg_statistics_obj_is_visible",
                                        "True: these objects are all in `pg_catalog`.",
                                        takes(LONG).rows(BOOLEAN, _ -> true))))
                .flatMap(List::stream)
                .toList();
    }

    /** The relation that an argument means. An unknown name is an error, and an unknown oid gives null. */
    @Nullable
    Relation relation(@Nullable Object object) {
        return inventory.relation(relations().require(object));
    }

    @Nullable
    Account account(@Nullable Object object) {
        long oid = roles().require(object);
        return inventory.accounts().stream()
                .filter(account -> account.oid() == oid)
                .findAny()
                .orElse(null);
    }

    boolean isSchema(@Nullable Object object) {
        return schemas().names.apply(schemas().require(object)) != null;
    }

    boolean isDatabase(@Nullable Object object) {
        Sort databases = new Sort(
                "database",
                SqlState.UNDEFINED_OBJECT,
                name -> name.equals(Inventory.DATABASE) ? (Long) (long) Inventory.DATABASE_OID : null,
                _ -> null);
        return databases.require(object) == Inventory.DATABASE_OID;
    }

    private boolean isVisible(Relation relation) {
        return relation.equals(inventory.relation(null, relation.name()));
    }

    private String shortestName(Relation relation) {
        return (isVisible(relation) ? "" : relation.schema().sqlName() + ".") + relation.sqlName();
    }

    private static List<SqlFunction> casts(String type, Sort sort) {
        return List.of(
                function(
                        type,
                        "The " + sort.noun + " with a name or an oid, as `::" + type + "` gives it.",
                        takes(ANY).rows(OBJECT_ID, row -> sort.identify(sort.require(row.value(0))))),
                function(
                        "to_" + type,
                        "The " + sort.noun + " with a name, or NULL if there is none.",
                        takes(STRING)
                                .rows(
                                        OBJECT_ID,
                                        row -> sort.oids.apply(row.text(0)) instanceof Long oid
                                                ? sort.identify(oid)
                                                : null)));
    }

    private Sort relations() {
        return new Sort(
                "table or view",
                SqlState.UNDEFINED_TABLE,
                this::relationOid,
                oid -> inventory.relation(oid) instanceof Relation found ? shortestName(found) : null);
    }

    private @Nullable Long relationOid(String text) {
        List<String> parts = QuotingFunctions.nameParts(text);
        Namespace schema = parts.size() == 2 ? Namespace.named(parts.getFirst()) : null;
        return (parts.size() == 1 || schema != null)
                        && inventory.relation(schema, parts.getLast()) instanceof Relation found
                ? found.oid()
                : null;
    }

    private static Sort types() {
        return new Sort(
                "type", SqlState.UNDEFINED_OBJECT, ObjectNames::typeOid, oid -> typeName(oid, PgType.NO_MODIFIER));
    }

    private static @Nullable Long typeOid(String text) {
        String name = unqualified(text).replaceAll("\\(.*\\)|\\[]$", "").strip();
        for (PgType type : PgType.values()) {
            if (name.equals(type.typeName()) || name.equals(type.sqlName()) || type == TYPE_ALIASES.get(name)) {
                return (long) (text.endsWith("[]") ? type.arrayOid() : type.oid());
            }
        }
        return null;
    }

    private static @Nullable String typeName(long oid, long modifier) {
        if (PgType.withArrayOid(oid) instanceof PgType element) {
            return element.sqlName(modifier) + "[]";
        }
        return PgType.withOid(oid) instanceof PgType type ? type.sqlName(modifier) : null;
    }

    private static @Nullable String formatType(Row row) {
        if (!(row.value(0) instanceof Long oid)) {
            return null;
        }
        String name = typeName(oid, row.value(1) instanceof Long modifier ? modifier : PgType.NO_MODIFIER);
        return Objects.requireNonNullElse(name, oid == 0 ? "-" : "???");
    }

    private static Sort schemas() {
        return listed(
                "schema",
                SqlState.INVALID_SCHEMA_NAME,
                Stream.of(Namespace.values())
                        .collect(Collectors.toMap(Namespace::sqlName, schema -> (long) schema.oid())));
    }

    private Sort roles() {
        return listed(
                "role",
                SqlState.UNDEFINED_OBJECT,
                inventory.accounts().stream()
                        .collect(Collectors.toMap(Account::name, Account::oid, (_, user) -> user)));
    }

    private static Sort procedures() {
        return listed("function", SqlState.UNDEFINED_FUNCTION, TypeRows.FUNCTIONS);
    }

    private static Sort listed(String noun, SqlState missing, Map<String, Long> oids) {
        return new Sort(
                noun,
                missing,
                name -> oids.getOrDefault(name, oids.get(unqualified(name).replace("\"", ""))),
                oid -> oids.entrySet().stream()
                        .filter(entry -> entry.getValue() == oid)
                        .map(Map.Entry::getKey)
                        .findAny()
                        .orElse(null));
    }

    private static String unqualified(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replaceFirst("^pg_catalog\\.", "");
    }
}
