package io.kdb.sql.rule;

import io.kdb.sql.plan.Plan;

/** One rewrite of a whole plan. It keeps the plan's outputs and its rows. */
interface Rule {
    Plan apply(Plan plan);
}
