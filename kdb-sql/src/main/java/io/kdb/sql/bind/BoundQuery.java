package io.kdb.sql.bind;

import io.kdb.sql.plan.Plan;
import java.util.List;

/** A plan whose outputs are exactly the query's columns, and a name for each. */
public record BoundQuery(Plan plan, List<String> names) {}
