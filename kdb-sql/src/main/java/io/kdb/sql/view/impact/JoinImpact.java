package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A changed row of either side of a join reaches the rows of the other side that it matches, or used to match. */
final class JoinImpact {
    private final Plan.Join join;
    private final Impact impact;
    private final boolean isByKeysAlone;

    /** @param isKept whether its rows without a match are in the result, with NULL for the other side's columns */
    private record Side(Plan rows, List<Expr> keys, boolean isKept, List<Area> changed) {}

    private JoinImpact(Plan.Join join, Impact impact, boolean isByKeysAlone) {
        this.join = join;
        this.impact = impact;
        this.isByKeysAlone = isByKeysAlone;
    }

    static List<Area> of(Plan.Join join, Impact impact) {
        JoinKeys keys = JoinKeys.of(join.conditions(), join.left(), join.right());
        Side left = new Side(join.left(), keys.first(), join.kind().keepsLeft(), impact.areas(join.left()));
        Side right = new Side(join.right(), keys.second(), join.kind().keepsRight(), impact.areas(join.right()));
        JoinImpact both = new JoinImpact(join, impact, keys.residual().isEmpty());
        return Stream.concat(both.reachedFrom(left, right), both.reachedFrom(right, left))
                .distinct()
                .toList();
    }

    private Stream<Area> reachedFrom(Side side, Side other) {
        if (side.changed.isEmpty()) {
            return Stream.empty();
        }
        boolean matchesMayDiffer =
                other.isKept && !impact.leavesAlone(side.rows, Exprs.variables(Exprs.and(join.conditions())));
        List<Area> reached = new ArrayList<>();
        for (Partners.Found found :
                impact.partners(join, other.rows, other.keys, other.changed).of(side.changed, side.keys)) {
            for (Area partners : found.areas()) {
                reached.add(beside(found.source(), partners));
                if (matchesMayDiffer) {
                    reached.add(beside(partners, Area.ofNulls(side.rows.outputs())));
                }
            }
            // If a row was without a match until the other side changed, that change reaches it.
            if (side.isKept && !(isByKeysAlone && found.hasOneForEach())) {
                reached.add(beside(found.source(), Area.ofNulls(other.rows.outputs())));
            }
        }
        return reached.stream();
    }

    /** The two bound different columns. */
    private static Area beside(Area one, Area other) {
        return Objects.requireNonNull(one.and(other));
    }
}
