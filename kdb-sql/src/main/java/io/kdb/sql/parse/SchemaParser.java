package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The schema before a name. The user's tables and views are all in {@code public}; the others are the system's. */
final class SchemaParser {
    private static final Set<String> SCHEMAS = Set.of(Name.PUBLIC, "pg_catalog", "information_schema");

    private SchemaParser() {}

    /**
     * Takes {@code schema.} if a name and a dot come next. The result is in lower case. A database's name may stand before
     * it, and may be any, as it may be when a client connects.
     */
    static @Nullable String optionalSchema(Tokens in) {
        if (!in.peek().isName() || !in.peek(1).is(".")) {
            return null;
        }
        if (!isSchema(in.peek()) && isSchema(in.peek(2)) && in.peek(3).is(".")) {
            in.next();
            in.next();
        }
        Token schema = in.next();
        in.next();
        if (!isSchema(schema)) {
            throw new SqlException(
                    SqlState.INVALID_SCHEMA_NAME,
                    schema.at(),
                    "schema '" + schema.text() + "' does not exist; tables and views are in 'public'");
        }
        return schema.text().toLowerCase(Locale.ROOT);
    }

    private static boolean isSchema(Token token) {
        return token.isName() && SCHEMAS.contains(token.text().toLowerCase(Locale.ROOT));
    }

    /** Takes the schema of {@code schema.table.column} or {@code schema.function(}, neither of which depends on it. */
    static void skipBeforeColumnOrCall(Tokens in) {
        if (in.peek(1).is(".") && (in.peek(3).is(".") || in.peek(3).is("("))) {
            optionalSchema(in);
        }
    }

    /** The name of one of the user's tables or views; {@code what} is for the error. */
    static Name ownName(Tokens in, String what) {
        Position at = in.position();
        String schema = optionalSchema(in);
        if (schema != null && !schema.equals(Name.PUBLIC)) {
            throw new SqlException(
                    SqlState.INSUFFICIENT_PRIVILEGE, at, "schema '" + schema + "' can only be read with SELECT");
        }
        return schema == null ? in.name(what) : in.label(what);
    }

    /** After COLLATE. Text has one order, so only the names of that order are taken. */
    static void collation(Tokens in) {
        optionalSchema(in);
        Name name = in.label("a collation");
        if (Stream.of("default", "C", "POSIX", "ucs_basic").noneMatch(name::matches)) {
            throw new SqlException(
                    SqlState.UNDEFINED_OBJECT,
                    name.at(),
                    "collation '" + name + "' does not exist; text is ordered by code point, as in \"C\"");
        }
    }
}
