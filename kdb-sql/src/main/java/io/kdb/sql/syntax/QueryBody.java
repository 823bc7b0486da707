package io.kdb.sql.syntax;

import io.kdb.sql.error.Position;
import java.util.List;

/** What makes a query's rows. */
public sealed interface QueryBody permits Query, Select, QueryBody.Values, QueryBody.Compound {
    Position at();

    /** One or more rows, all of one length. */
    record Values(Position at, List<List<Expression>> rows) implements QueryBody {}

    /** A chain of two or more bodies under one operator, applied from the left. */
    record Compound(Position at, SetOperator operator, boolean all, List<QueryBody> operands) implements QueryBody {}

    /** INTERSECT holds tighter than the other two. */
    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }
}
