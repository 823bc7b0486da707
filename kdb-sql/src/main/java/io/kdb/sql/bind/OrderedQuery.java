package io.kdb.sql.bind;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import java.util.List;

/**
 * A plan that gives a query's rows in any order, with what it takes to put them in the query's.
 *
 * @param columns the outputs that the query shows, each with its entry in {@code names}
 * @param order outputs of the plan, shown or not; none if the rows have no order
 */
public record OrderedQuery(Plan plan, List<Variable> columns, List<String> names, List<SortKey> order) {}
