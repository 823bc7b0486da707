package io.kdb.sql.syntax;

import org.jspecify.annotations.Nullable;

/** A statement about the session: its transaction and its settings. */
public sealed interface SessionStatement extends Statement {
    /** The name under which {@code SET TIME ZONE} and {@code SHOW TIME ZONE} arrive. */
    String TIME_ZONE = "timezone";

    /** The name under which {@code SHOW TRANSACTION ISOLATION LEVEL} arrives. */
    String ISOLATION = "transaction_isolation";

    /** How a transaction runs. Each is absent unless it was written; the isolation level is in lower case. */
    record Modes(@Nullable String isolation, @Nullable Boolean readOnly) {}

    record Begin(Modes modes) implements SessionStatement {}

    /** {@code SET TRANSACTION}, or for all later ones {@code SET SESSION CHARACTERISTICS AS TRANSACTION}. */
    record SetModes(Modes modes, boolean forSession) implements SessionStatement {}

    record Commit() implements SessionStatement {}

    record Rollback() implements SessionStatement {}

    record Savepoint(Name name) implements SessionStatement {}

    record RollbackTo(Name savepoint) implements SessionStatement {}

    record Release(Name savepoint) implements SessionStatement {}

    /** The name is in lower case. No value (DEFAULT, or RESET) restores the setting that the session began with. */
    record SetOption(Name name, @Nullable String value, boolean local) implements SessionStatement {}

    record ResetAll() implements SessionStatement {}

    record DiscardAll() implements SessionStatement {}

    /** {@code UNLISTEN *}, with which a pool cleans a connection. There is no LISTEN, so it has nothing to undo. */
    record UnlistenAll() implements SessionStatement {}

    /** Without a name, {@code DEALLOCATE ALL}. */
    record Deallocate(@Nullable Name name) implements SessionStatement {}
}
