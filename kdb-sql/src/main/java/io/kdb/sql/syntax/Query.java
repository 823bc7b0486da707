package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A body with its WITH, ORDER BY, LIMIT and OFFSET. It is a body itself only where brackets keep those apart. */
public record Query(
        Position at,
        List<NamedQuery> with,
        QueryBody body,
        List<OrderItem> orderBy,
        @Nullable Expression limit,
        @Nullable Expression offset)
        implements Statement, QueryBody {
    /** One entry of WITH. */
    public record NamedQuery(Name name, List<Name> columns, Query query) {}

    /** The query that is only this body. */
    public static Query of(QueryBody body) {
        return body instanceof Query query ? query : new Query(body.at(), List.of(), body, List.of(), null, null);
    }

    /** Whether the query adds nothing to its body. */
    public boolean isBare() {
        return with.isEmpty() && orderBy.isEmpty() && limit == null && offset == null;
    }
}
