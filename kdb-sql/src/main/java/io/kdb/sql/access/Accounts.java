package io.kdb.sql.access;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.error.StoredText;
import io.kdb.sql.syntax.Role;
import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.table.Snapshot;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The users of a database. Names ignore case. A change is durable when it returns. Any thread may use this. */
public final class Accounts {
    /** The store's property that holds a line for each user. No table or view can have the empty name. */
    public static final String PROPERTY = "";

    private static final int MAX_NAME_LENGTH = 63;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** All ids have 19 digits, so that the same statements always write files of the same lengths. */
    private static final long LEAST_ID = 1_000_000_000_000_000_000L;

    private final Store store;
    private volatile Map<String, Account> byName;

    public Accounts(Store store) {
        this.store = store;
        try (Snapshot snapshot = store.snapshot()) {
            byName = snapshot.properties()
                    .getOrDefault(PROPERTY, "")
                    .lines()
                    .map(line -> StoredText.decode("a user", line, Account::decode))
                    .collect(
                            Collectors.toUnmodifiableMap(account -> key(account.name()), account -> account, (_, _) -> {
                                throw StoredText.damaged("a user");
                            }));
        }
    }

    /** In the order of their names. */
    public List<Account> all() {
        return List.copyOf(new TreeMap<>(byName).values());
    }

    public boolean isEmpty() {
        return byName.isEmpty();
    }

    public boolean hasAdmin() {
        return hasAdmin(byName);
    }

    public @Nullable Account find(String name) {
        return byName.get(key(name));
    }

    /** Who has this name and password. A wrong name takes as long to refuse as a wrong password. */
    public Optional<Identity> authenticate(String name, String password) {
        Account account = find(name);
        boolean matches = (account == null ? decoy(name) : account.verifier()).matches(password);
        return matches && account != null ? Optional.of(account.identity()) : Optional.empty();
    }

    /** What a login under a name that is no user's is checked against, so that it fails as a wrong password does. */
    public Verifier decoy(String name) {
        return Verifier.decoy(key(name));
    }

    /** The caller's role now, or {@code null} for a user who has been dropped and for a guest once there are users. */
    public @Nullable Role roleOf(Identity caller) {
        if (caller.equals(Identity.OWNER) || (caller.equals(Identity.GUEST) && isEmpty())) {
            return Role.ADMIN;
        }
        return find(caller.name()) instanceof Account account
                        && account.identity().equals(caller)
                ? account.role()
                : null;
    }

    /** Refuses a caller who may not do {@code what} now. Every way in is checked here. */
    public void require(Identity caller, Role needed, String what) {
        Role role = roleOf(caller);
        if (role == null) {
            throw new SqlException(
                    SqlState.INVALID_AUTHORIZATION_SPECIFICATION,
                    caller.equals(Identity.GUEST)
                            ? "this database has users now; connect again with a name and a password"
                            : "user '" + caller.name() + "' has been dropped");
        }
        if (!role.includes(needed)) {
            throw new SqlException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "permission denied: " + what + " needs the " + needed + " role, and user '" + caller.name()
                            + "' is a " + role);
        }
    }

    /** Returns false, and changes nothing, if the name is taken. */
    public synchronized boolean create(String name, Role role, Verifier verifier) {
        if (name.isEmpty()
                || name.length() > MAX_NAME_LENGTH
                || name.chars().anyMatch(c -> c == ':' || Character.isISOControl(c))) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a user's name has from 1 to " + MAX_NAME_LENGTH
                            + " characters, and no colon or control character");
        }
        if (find(name) != null) {
            return false;
        }
        save(name, new Account(new Identity(name, RANDOM.nextLong(LEAST_ID, Long.MAX_VALUE)), role, verifier));
        return true;
    }

    /** Changes what is given. Returns false if there is no such user. */
    public synchronized boolean alter(String name, @Nullable Role role, @Nullable Verifier verifier) {
        Account old = find(name);
        if (old != null) {
            save(
                    name,
                    new Account(
                            old.identity(),
                            Objects.requireNonNullElse(role, old.role()),
                            Objects.requireNonNullElse(verifier, old.verifier())));
        }
        return old != null;
    }

    /** Returns the user who was dropped, if there was one. */
    public synchronized @Nullable Account drop(String name) {
        Account old = find(name);
        if (old != null) {
            save(name, null);
        }
        return old;
    }

    private void save(String name, @Nullable Account account) {
        Map<String, Account> next = new TreeMap<>(byName);
        next.compute(key(name), (_, _) -> account);
        if (hasAdmin() && !hasAdmin(next)) {
            throw new SqlException(
                    SqlState.OBJECT_IN_USE, "user '" + name + "' is the last admin; make another user an admin first");
        }
        try (Transaction transaction = store.begin()) {
            transaction.setProperty(
                    PROPERTY,
                    next.isEmpty()
                            ? null
                            : next.values().stream().map(Account::encode).collect(Collectors.joining("\n")));
            transaction.commit();
        }
        byName = Map.copyOf(next);
    }

    private static boolean hasAdmin(Map<String, Account> accounts) {
        return accounts.values().stream().anyMatch(account -> account.role() == Role.ADMIN);
    }

    /** Two names are one user's if their keys are equal. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
