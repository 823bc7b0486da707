package io.kdb.sql.syntax;

import java.util.Locale;

/** What a user may do. Each role has all the rights of those before it. */
public enum Role {
    READER,
    WRITER,
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
