package io.kdb.sql.catalog;

import io.kdb.store.column.DataType;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's built-in types under their fixed oids: the rows of {@code pg_type}, and the types on the wire. */
public enum PgType {
    BOOL(16, 1000, 1, 'B', "boolean", "bool"),
    BYTEA(17, 1001, -1, 'U', "bytea", "bytea"),
    CHAR(18, 1002, 1, 'Z', "\"char\"", "char"),
    NAME(19, 1003, 64, 'S', "name", "name"),
    INT8(20, 1016, 8, 'N', "bigint", "int8"),
    INT2(21, 1005, 2, 'N', "smallint", "int2"),
    INT2VECTOR(22, 1006, -1, 'A', "int2vector", "int2vector"),
    INT4(23, 1007, 4, 'N', "integer", "int4"),
    REGPROC(24, 1008, 4, 'N', "regproc", "regproc"),
    TEXT(25, 1009, -1, 'S', "text", "text"),
    OID(26, 1028, 4, 'N', "oid", "oid"),
    OIDVECTOR(30, 1013, -1, 'A', "oidvector", "oidvector"),
    JSON(114, 199, -1, 'U', "json", "json_"),
    FLOAT4(700, 1021, 4, 'N', "real", "float4"),
    FLOAT8(701, 1022, 8, 'N', "double precision", "float8"),
    UNKNOWN(705, 0, -2, 'X', "unknown", "unknown"),
    BPCHAR(1042, 1014, -1, 'S', "character", "bpchar"),
    VARCHAR(1043, 1015, -1, 'S', "character varying", "varchar"),
    DATE(1082, 1182, 4, 'D', "date", "date_"),
    TIME(1083, 1183, 8, 'D', "time without time zone", "time_"),
    TIMESTAMP(1114, 1115, 8, 'D', "timestamp without time zone", "timestamp_"),
    TIMESTAMPTZ(1184, 1185, 8, 'D', "timestamp with time zone", "timestamptz_"),
    INTERVAL(1186, 1187, 16, 'T', "interval", "interval_"),
    NUMERIC(1700, 1231, -1, 'N', "numeric", "numeric_"),
    REGCLASS(2205, 2210, 4, 'N', "regclass", "regclass"),
    REGTYPE(2206, 2211, 4, 'N', "regtype", "regtype"),
    VOID(2278, 0, 4, 'P', "void", "void_"),
    UUID(2950, 2951, 16, 'U', "uuid", "uuid_"),
    REGNAMESPACE(4089, 4090, 4, 'N', "regnamespace", "regnamespace"),
    REGROLE(4096, 4097, 4, 'N', "regrole", "regrole");

    /** The modifier of a type that has none. */
    public static final int NO_MODIFIER = -1;

    /** PostgreSQL adds the size of a value's header to every modifier. */
    private static final int HEADER = 4;

    private final int oid;
    private final int arrayOid;
    private final int length;
    private final char category;
    private final String sqlName;
    private final String functionPrefix;

    PgType(int oid, int arrayOid, int length, char category, String sqlName, String functionPrefix) {
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.length = length;
        this.category = category;
        this.sqlName = sqlName;
        this.functionPrefix = functionPrefix;
    }

    /** The type that a client sees for one of the engine's. */
    public static PgType of(DataType type) {
        if (type.isVector()) {
            return type.element().equals(DataType.INT) ? INT2VECTOR : OIDVECTOR;
        }
        return switch (type.kind()) {
            case BOOLEAN -> BOOL;
            case INT -> INT4;
            case LONG -> INT8;
            case DOUBLE -> FLOAT8;
            case DECIMAL -> NUMERIC;
            case TIMESTAMP -> TIMESTAMPTZ;
            case DATE -> DATE;
            case INTERVAL -> INTERVAL;
            default -> TEXT;
        };
    }

    /** The oid of the type that a client sees, which may be that of an array. */
    public static int oidOf(DataType type) {
        return isArray(type) ? of(type.element()).arrayOid : of(type).oid;
    }

    /** To a client a vector is a type of its own, and no array. */
    static boolean isArray(DataType type) {
        return type.isArray() && !type.isVector();
    }

    /** The {@code atttypmod} of a column, which holds a decimal's precision and scale. */
    public static int modifierOf(DataType type) {
        return type.kind() == DataType.Kind.DECIMAL ? (type.precision() << 16 | type.scale()) + HEADER : NO_MODIFIER;
    }

    public static @Nullable PgType withOid(long oid) {
        for (PgType type : values()) {
            if (type.oid == oid) {
                return type;
            }
        }
        return null;
    }

    /** The type of the elements, if the oid is that of an array type. */
    public static @Nullable PgType withArrayOid(long oid) {
        for (PgType type : values()) {
            if (type.arrayOid == oid && oid != 0) {
                return type;
            }
        }
        return null;
    }

    public int oid() {
        return oid;
    }

    /** The oid of an array of this type, or 0 if there is none. */
    public int arrayOid() {
        return arrayOid;
    }

    /** The bytes of a value, or a negative number if that varies. */
    public int length() {
        return length;
    }

    /** The name in {@code pg_type}, such as {@code int8}. */
    public String typeName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The name in SQL, such as {@code bigint}. */
    public String sqlName() {
        return sqlName;
    }

    /** The name in SQL with what a modifier adds, such as {@code numeric(18,4)}. */
    String sqlName(long modifier) {
        long declared = modifier - HEADER;
        if (declared < 0) {
            return sqlName;
        }
        return switch (this) {
            case NUMERIC -> "numeric(" + (declared >> 16) + "," + (declared & 0xffff) + ")";
            case BPCHAR, VARCHAR -> sqlName + "(" + declared + ")";
            default -> sqlName;
        };
    }

    char category() {
        return category;
    }

    /** The name of the type's function for {@code in}, {@code out}, {@code recv} or {@code send}. */
    String function(String direction) {
        return functionPrefix + direction;
    }
}
