package io.kdb.sql.catalog;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The rows that describe types. Npgsql joins them to their functions, so those are listed too. */
final class TypeRows {
    static final int DEFAULT_COLLATION = 100;

    private static final int INTERNAL_LANGUAGE = 12;
    private static final List<String> DIRECTIONS = List.of("in", "out", "recv", "send");
    private static final List<String> COLUMNS = List.of("typinput", "typoutput", "typreceive", "typsend");
    private static final Set<PgType> PREFERRED =
            Set.of(PgType.BOOL, PgType.TEXT, PgType.OID, PgType.FLOAT8, PgType.TIMESTAMPTZ, PgType.INTERVAL);

    /** The oids of the functions by name, from a range that PostgreSQL leaves unused. */
    static final Map<String, Long> FUNCTIONS = numberFunctions(8000);

    private TypeRows() {}

    static void types(Entries rows) {
        for (PgType type : PgType.values()) {
            boolean pseudo = type.arrayOid() == 0;
            add(rows, type, type.oid(), type.typeName(), type::function)
                    .set("typlen", type.length())
                    .set("typbyval", isByValue(type.length()))
                    .set("typtype", pseudo ? "p" : "b")
                    .set("typcategory", type.category())
                    .set("typispreferred", PREFERRED.contains(type))
                    .set("typarray", type.arrayOid())
                    .set("typalign", alignment(type.length()))
                    .set("typstorage", storage(type.length()));
            if (!pseudo) {
                add(rows, type, type.arrayOid(), "_" + type.typeName(), direction -> "array_" + direction)
                        .set("typlen", -1)
                        .set("typtype", "b")
                        .set("typcategory", "A")
                        .set("typelem", type.oid())
                        .set("typalign", alignment(-1))
                        .set("typstorage", storage(-1));
            }
        }
    }

    static void functions(Entries rows) {
        FUNCTIONS.forEach((name, oid) -> rows.add()
                .set("oid", oid)
                .setAll(name, "proname", "prosrc")
                .set("pronamespace", Namespace.PG_CATALOG.oid())
                .set("proowner", Account.OWNER.oid())
                .set("prolang", INTERNAL_LANGUAGE)
                .set("prokind", "f")
                .set("provolatile", "i")
                .set("proparallel", "s")
                .set("prorettype", PgType.VOID.oid()));
    }

    static void languages(Entries rows) {
        rows.add().set("oid", INTERNAL_LANGUAGE).set("lanname", "internal").set("lanowner", Account.OWNER.oid());
    }

    static void collations(Entries rows) {
        rows.add()
                .set("oid", DEFAULT_COLLATION)
                .set("collname", "default")
                .set("collnamespace", Namespace.PG_CATALOG.oid())
                .set("collowner", Account.OWNER.oid())
                .set("collprovider", "d")
                .set("collisdeterministic", true)
                .set("collencoding", -1);
    }

    static int collation(PgType type) {
        return type.category() == 'S' ? DEFAULT_COLLATION : 0;
    }

    static boolean isByValue(int length) {
        return length > 0 && length <= Long.BYTES;
    }

    static String storage(int length) {
        return length == -1 ? "x" : "p";
    }

    static String alignment(int length) {
        return switch (length) {
            case 2 -> "s";
            case 4, -1 -> "i";
            case 8, 16 -> "d";
            default -> "c";
        };
    }

    private static Entries add(Entries rows, PgType type, int oid, String name, Function<String, String> function) {
        rows.add()
                .set("oid", oid)
                .set("typname", name)
                .set("typnamespace", Namespace.PG_CATALOG.oid())
                .set("typowner", Account.OWNER.oid())
                .set("typisdefined", true)
                .set("typdelim", ",")
                .set("typtypmod", PgType.NO_MODIFIER)
                .set("typcollation", collation(type));
        for (int i = 0; i < DIRECTIONS.size(); i++) {
            rows.set(COLUMNS.get(i), FUNCTIONS.get(function.apply(DIRECTIONS.get(i))));
        }
        return rows;
    }

    private static Map<String, Long> numberFunctions(long first) {
        Map<String, Long> oids = new LinkedHashMap<>();
        DIRECTIONS.forEach(direction -> oids.put("array_" + direction, first + oids.size()));
        for (PgType type : PgType.values()) {
            DIRECTIONS.forEach(direction -> oids.put(type.function(direction), first + oids.size()));
        }
        return Collections.unmodifiableMap(oids);
    }
}
