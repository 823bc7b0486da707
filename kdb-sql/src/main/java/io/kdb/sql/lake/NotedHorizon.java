package io.kdb.sql.lake;

import io.kdb.sql.constraint.Ttl;
import io.kdb.sql.syntax.Span;
import io.kdb.store.table.Table;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The time before which a table's files are noted as expired. A TTL drops nothing later, so that a successor finds the
 * note whenever it comes.
 *
 * <p>Under one TTL it never moves back, since a drop may be under way. A change of the TTL conflicts with such a drop.
 */
record NotedHorizon(@Nullable Span ttl, long time) {
    static final NotedHorizon NONE = new NotedHorizon(null, Long.MIN_VALUE);

    /** It does not count for a version of the table with another TTL. */
    long timeFor(Table table) {
        return Objects.equals(ttl, Ttl.of(table.schema())) ? time : Long.MIN_VALUE;
    }

    NotedHorizon advanced(Table table, OptionalLong due) {
        return new NotedHorizon(Ttl.of(table.schema()), Math.max(timeFor(table), due.orElse(Long.MIN_VALUE)));
    }
}
