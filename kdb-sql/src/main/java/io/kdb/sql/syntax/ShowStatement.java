package io.kdb.sql.syntax;

/** A statement that lists a part of the catalog or a setting. */
public sealed interface ShowStatement extends Statement {
    record ShowTables() implements ShowStatement {}

    record ShowViews() implements ShowStatement {}

    record ShowUsers() implements ShowStatement {}

    /** {@code SHOW ALL}. */
    record ShowOptions() implements ShowStatement {}

    record ShowColumns(Name table) implements ShowStatement {}

    record ShowPartitions(Name table) implements ShowStatement {}

    /** {@code SHOW CREATE TABLE}, {@code VIEW} or {@code MATERIALIZED VIEW}: they share one namespace. */
    record ShowCreate(Name name) implements ShowStatement {}

    /** The name is in lower case. */
    record ShowOption(Name name) implements ShowStatement {}
}
