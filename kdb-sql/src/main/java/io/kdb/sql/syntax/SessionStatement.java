package io.kdb.sql.syntax;

import org.jspecify.annotations.Nullable;

/** A statement about the session: its transaction and its settings. */
public sealed interface SessionStatement extends Statement {
    /** The name under which {@code SET TIME ZONE} and {@code SHOW TIME ZONE} arrive. */
    String TIME_ZONE = "timezone";

    record Begin(boolean readOnly) implements SessionStatement {}

    record Commit() implements SessionStatement {}

    record Rollback() implements SessionStatement {}

    record Savepoint(Name name) implements SessionStatement {}

    record RollbackTo(Name savepoint) implements SessionStatement {}

    record Release(Name savepoint) implements SessionStatement {}

    /** The name is in lower case. No value (DEFAULT, or RESET) restores the setting that the session began with. */
    record SetOption(Name name, @Nullable String value) implements SessionStatement {}
}
