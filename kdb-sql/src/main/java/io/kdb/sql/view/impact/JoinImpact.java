package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.TimeMatch;
import java.util.List;
import java.util.stream.Stream;

/** A changed row of either side of a join reaches the rows of the other side that it matches, or used to match. */
final class JoinImpact {
    private JoinImpact() {}

    static List<Area> of(Plan.Join join, List<Area> left, List<Area> right) {
        JoinKeys keys = JoinKeys.of(join.conditions(), join.left(), join.right());
        Side leftSide = new Side(keys.first(), join.kind().keepsLeft());
        Side rightSide = new Side(keys.second(), join.kind().keepsRight());
        return Stream.concat(
                        left.stream().flatMap(area -> leftSide.joined(area, rightSide)),
                        right.stream().flatMap(area -> rightSide.joined(area, leftSide)))
                .toList();
    }

    static List<Area> of(Plan.TimeJoin join, List<Area> left, List<Area> right) {
        return Stream.concat(left.stream(), right.stream().map(area -> matching(join.match(), area)))
                .toList();
    }

    /** @param isKept whether its rows without a match are in the result, with NULL for the other side's columns */
    private record Side(List<Expr> keys, boolean isKept) {
        Stream<Area> joined(Area changed, Side other) {
            if (!other.isKept) {
                return Stream.of(isKept ? changed : carry(changed, keys, other.keys, changed));
            }
            Area partners = carry(changed, keys, other.keys, Area.EVERYTHING);
            return isKept ? Stream.of(changed, partners) : Stream.of(partners);
        }
    }

    /** The left rows that can be matched with the right rows of an area. */
    private static Area matching(TimeMatch match, Area right) {
        Area left = carry(right, match.right().keys(), match.left().keys(), Area.EVERYTHING);
        if (!(right.of(match.right().time()) instanceof Bound.Times times)) {
            return left;
        }
        Bound.Times reached = switch (match.reach()) {
            case TimeMatch.Last last ->
                last.toleranceNanos() == TimeMatch.Last.ANY_AGE
                        ? times.onwards()
                        : times.moved(0, last.toleranceNanos());
            case TimeMatch.Window window ->
                (window.prevailing() ? times.onwards() : times).moved(-window.toNanos(), -window.fromNanos());
        };
        return left.where(match.left().time(), reached);
    }

    /** Adds to an area the bounds that another has on some keys, as bounds on the keys that equal those. */
    private static Area carry(Area from, List<? extends Expr> keys, List<? extends Expr> equalKeys, Area to) {
        Area area = to;
        for (int i = 0; i < keys.size(); i++) {
            area = area.where(equalKeys.get(i), from.of(keys.get(i)));
        }
        return area;
    }
}
