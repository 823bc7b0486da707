package io.kdb.sql.catalog;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.function.Row;
import io.kdb.sql.function.Signature;
import io.kdb.sql.function.SqlFunction;
import io.kdb.sql.syntax.Role;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who the caller is, and PostgreSQL's questions about privileges, answered from the three roles. */
record Privileges(Inventory inventory, ObjectNames names) {
    private static final List<String> WRITES = List.of("INSERT", "UPDATE", "DELETE");
    private static final Set<String> KNOWN = Set.of(
            "SELECT",
            "INSERT",
            "UPDATE",
            "DELETE",
            "TRUNCATE",
            "REFERENCES",
            "TRIGGER",
            "CREATE",
            "USAGE",
            "CONNECT",
            "TEMP",
            "TEMPORARY",
            "MEMBER");
    private static final String GRANTING = " WITH GRANT OPTION";

    /** What an account may do with an object; null if no object has that oid. */
    private interface Holdings {
        @Nullable
        List<String> of(Account account, @Nullable Object object);
    }

    static List<String> held(Account account, Relation relation) {
        List<String> held = new ArrayList<>(List.of("SELECT"));
        if (relation.takesWrites() && account.has(Role.WRITER)) {
            held.addAll(WRITES);
        }
        if (relation.takesWrites() && account.has(Role.ADMIN)) {
            held.addAll(List.of("TRUNCATE", "REFERENCES"));
        }
        return held;
    }

    List<SqlFunction> functions() {
        Holdings relations =
                (account, object) -> names.relation(object) instanceof Relation found ? held(account, found) : null;
        return List.of(
                function(
                        "current_user, session_user",
                        "The name of the caller.",
                        takes().rows(STRING, _ -> inventory.viewpoint().caller().name())),
                question("has_table_privilege, has_any_column_privilege", "a table or view", 0, relations),
                question("has_column_privilege", "a column, which are those on its table", 1, relations),
                question(
                        "has_schema_privilege",
                        "a schema",
                        0,
                        (account, object) -> names.isSchema(object) ? orCreate("USAGE", account) : null),
                question(
                        "has_database_privilege",
                        "the database",
                        0,
                        (_, object) -> names.isDatabase(object) ? List.of("CONNECT") : null),
                question("pg_has_role", "a role, such as MEMBER", 0, this::memberships));
    }

    private static List<String> orCreate(String privilege, Account account) {
        return account.has(Role.ADMIN) ? List.of(privilege, "CREATE") : List.of(privilege);
    }

    private @Nullable List<String> memberships(Account account, @Nullable Object object) {
        if (!(names.account(object) instanceof Account role)) {
            return null;
        }
        boolean isMember = account.equals(role) || account.has(role.isUser() ? Role.ADMIN : role.role());
        return isMember ? List.of("MEMBER", "USAGE") : List.of();
    }

    /** The arguments are the user (or none, for the caller), the object, some that do not matter, and the privileges. */
    private SqlFunction question(String name, String subject, int ignored, Holdings holdings) {
        return function(
                name,
                "Whether the caller, or the user given first, has any of a list of privileges on " + subject + ".",
                objectsThenText(1 + ignored)
                        .rows(BOOLEAN, row -> hasAny(holdings.of(Account.caller(inventory), row.value(0)), row)),
                objectsThenText(2 + ignored)
                        .rows(
                                BOOLEAN,
                                row -> names.account(row.value(0)) instanceof Account user
                                        ? hasAny(holdings.of(user, row.value(1)), row)
                                        : null));
    }

    private static Signature.Parameters objectsThenText(int objects) {
        DataType.Kind[] kinds = new DataType.Kind[objects + 1];
        Arrays.setAll(kinds, i -> i < objects ? ANY : STRING);
        return takes(kinds);
    }

    private static @Nullable Boolean hasAny(@Nullable List<String> held, Row row) {
        List<String> asked = Stream.of(
                        row.text(row.count() - 1).toUpperCase(Locale.ROOT).split(",", -1))
                .map(String::strip)
                .toList();
        for (String privilege : asked) {
            if (!KNOWN.contains(privilege.replace(GRANTING, ""))) {
                throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "'" + privilege + "' is not a privilege");
            }
        }
        return held == null ? null : asked.stream().anyMatch(held::contains);
    }
}
