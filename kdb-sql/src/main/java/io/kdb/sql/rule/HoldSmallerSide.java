package io.kdb.sql.rule;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;

/**
 * Has a join hold its left side in memory and stream its right, where the left is clearly the smaller.
 *
 * <pre>
 * join, holding the right side          join, holding the left side
 *   scan sectors                   ->     scan sectors
 *   scan trades                           scan trades
 * </pre>
 *
 * Sides of a similar size stay as they are, because the rows have the left side's order and streaming it keeps that.
 */
final class HoldSmallerSide implements Rule {
    private static final double CLEARLY = 2;

    @Override
    public Plan apply(Plan plan) {
        return Plans.transform(
                plan,
                step -> step instanceof Plan.Join join
                                && RowEstimates.of(join.left()) * CLEARLY < RowEstimates.of(join.right())
                        ? new Plan.Join(join.kind(), join.left(), join.right(), join.conditions(), true)
                        : step);
    }
}
