package io.kdb.sql.syntax;

import org.jspecify.annotations.Nullable;

/** A statement that creates, changes or removes a user. A password is a string literal or a parameter. */
public sealed interface UserStatement extends Statement {
    Name user();

    record CreateUser(Name user, boolean ifNotExists, Expression password, Role role) implements UserStatement {}

    /** At least one of the two is given. */
    record AlterUser(
            Name user,
            @Nullable Expression password,
            @Nullable Role role) implements UserStatement {}

    record DropUser(Name user, boolean ifExists) implements UserStatement {}
}
