package io.kdb.sql.catalog;

import io.kdb.sql.syntax.Role;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A row of {@code pg_roles}: a user, or one of the three roles, which are listed as groups that cannot log in. */
record Account(long oid, String name, Role role, boolean isUser) {
    /** Objects have no owners of their own: every one belongs to the admins. */
    static final Account OWNER = group(Role.ADMIN);

    static Account group(Role role) {
        long oid = switch (role) {
            case ADMIN -> 10;
            case READER -> 6181;
            case WRITER -> 6182;
        };
        return new Account(oid, "kdb_" + role.name().toLowerCase(Locale.ROOT), role, false);
    }

    static List<Account> all(Inventory inventory) {
        Viewpoint viewpoint = inventory.viewpoint();
        Map<String, Account> users = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Caller user : viewpoint.users()) {
            users.put(user.name(), of(user, inventory));
        }
        users.put(viewpoint.caller().name(), caller(inventory));
        return Stream.concat(Stream.of(Role.values()).map(Account::group), users.values().stream())
                .toList();
    }

    static Account caller(Inventory inventory) {
        return of(inventory.viewpoint().caller(), inventory);
    }

    private static Account of(Caller user, Inventory inventory) {
        return new Account(inventory.oid("user " + user.name()), user.name(), user.role(), true);
    }

    boolean has(Role needed) {
        return role.includes(needed);
    }
}
