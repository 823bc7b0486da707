package io.kdb.sql.syntax;

import org.jspecify.annotations.Nullable;

/** A statement about a cursor, which hands out a query's rows in instalments, forwards only. */
public sealed interface CursorStatement extends Statement {
    /** With {@code hold}, the cursor outlasts the commit of its transaction. */
    record Declare(Name name, boolean hold, Query query) implements CursorStatement {}

    /** FETCH, or MOVE if the rows are not {@code shown}. The count is {@link Long#MAX_VALUE} for ALL. */
    record Fetch(Name name, long count, boolean shown) implements CursorStatement {}

    /** Without a name, {@code CLOSE ALL}. */
    record Close(@Nullable Name name) implements CursorStatement {}
}
