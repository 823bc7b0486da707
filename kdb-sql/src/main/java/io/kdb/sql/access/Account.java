package io.kdb.sql.access;

import io.kdb.sql.syntax.Role;

/** A user, stored as one line: {@code id role verifier name}. */
public record Account(Identity identity, Role role, Verifier verifier) {
    public String name() {
        return identity.name();
    }

    String encode() {
        return identity.id() + " " + role.name() + " " + verifier.text() + " " + name();
    }

    static Account decode(String line) {
        String[] fields = line.split(" ", 4);
        return new Account(
                new Identity(fields[3], Long.parseLong(fields[0])), Role.valueOf(fields[1]), Verifier.parse(fields[2]));
    }
}
