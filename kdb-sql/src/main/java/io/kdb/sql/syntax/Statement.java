package io.kdb.sql.syntax;

/** One statement. The families are sealed too, so each part of the engine can switch over its own. */
public sealed interface Statement
        permits Query,
                WriteStatement,
                CopyStatement,
                TableStatement,
                ViewStatement,
                SessionStatement,
                ShowStatement,
                UserStatement,
                CursorStatement,
                Statement.CancelQuery,
                Statement.Explain,
                Statement.Checkpoint {
    /** The target is a {@link Query} or a {@link WriteStatement}. */
    record Explain(boolean analyze, Statement target) implements Statement {}

    record CancelQuery(Expression id) implements Statement {}

    record Checkpoint() implements Statement {}
}
