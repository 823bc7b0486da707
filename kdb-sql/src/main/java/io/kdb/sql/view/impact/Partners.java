package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a relation that changed rows of another are matched with, by equal keys. A look-up sees only the rows
 * that there are now, so the relation's own changed areas stand for those that have gone.
 */
final class Partners {
    /** More areas than this share one look-up, so that the work does not grow with the square of a bulk load. */
    private static final int MOST_APART = 16;

    private final Plan rows;
    private final List<? extends Expr> keys;
    private final List<Area> changed;
    private final Set<Variable> columns;
    private final Wanted wanted;
    private final Lookups lookups;

    /**
     * The partners of the rows in an area.
     *
     * @param areas hold every row that is, or has been, one of them
     * @param hasOneForEach whether every row in the area is known to have one now
     */
    record Found(Area source, List<Area> areas, boolean hasOneForEach) {}

    /** @param step the step that matches the rows, whose wanted columns are looked up */
    Partners(Plan step, Plan rows, List<? extends Expr> keys, List<Area> changed, Wanted wanted, Lookups lookups) {
        this.rows = rows;
        this.keys = keys;
        this.changed = changed.size() > MOST_APART ? List.of(Area.hull(changed)) : changed;
        this.wanted = wanted;
        this.lookups = lookups;
        columns = wanted.of(step);
    }

    /** @param equalKeys for each of this relation's keys, that of the relation which the areas are of */
    List<Found> of(List<Area> sources, List<? extends Expr> equalKeys) {
        if (sources.size() <= MOST_APART) {
            return sources.stream().map(source -> of(source, equalKeys)).toList();
        }
        List<Area> all = of(Area.hull(sources), equalKeys).areas;
        List<Area> shared = all.size() > MOST_APART ? List.of(Area.hull(all)) : all;
        return sources.stream()
                .map(source -> new Found(source, within(shared, source.partners(equalKeys, keys)), false))
                .toList();
    }

    private Found of(Area source, List<? extends Expr> equalKeys) {
        Area partners = source.partners(equalKeys, keys);
        if (partners == null) {
            return new Found(source, List.of(), false);
        }
        List<Area> found = isToldByKeys(source, equalKeys) ? null : lookUp(partners);
        if (found == null) {
            return new Found(source, List.of(partners), false);
        }
        boolean hasOneForEach = keys.size() == 1
                && !found.isEmpty()
                && source.of(equalKeys.getFirst()) instanceof Bound.OneOf values
                && !values.hasNull()
                && keys.getFirst() instanceof Variable key
                && values.equals(Area.hull(found).of(key));
        return new Found(
                source, within(Stream.concat(found.stream(), changed.stream()).toList(), partners), hasOneForEach);
    }

    /** Whether the result shows the very keys that are listed, so that they alone narrow it to the matched rows. */
    private boolean isToldByKeys(Area source, List<? extends Expr> equalKeys) {
        int[] listed = IntStream.range(0, keys.size())
                .filter(i -> source.of(equalKeys.get(i)) instanceof Bound.OneOf)
                .toArray();
        return listed.length > 0
                && Arrays.stream(listed).allMatch(i -> wanted.isShown(keys.get(i)) || wanted.isShown(equalKeys.get(i)));
    }

    private @Nullable List<Area> lookUp(Area partners) {
        List<Variable> open = rows.outputs().stream()
                .filter(column -> columns.contains(column) && partners.of(column) == null)
                .toList();
        Variable time = open.stream()
                .filter(column -> column.type().equals(DataType.TIMESTAMP) && Origins.ofTime(rows, column) != null)
                .findFirst()
                .orElse(null);
        // A look-up would compute a window from its first row, where the refresh goes on from a state.
        boolean isLonger = Impact.hasWindowOrFill(rows)
                && partners.bounds().values().stream().anyMatch(Bound.Times.class::isInstance);
        if (partners.bounds().isEmpty()
                || isLonger
                || (time == null && open.stream().noneMatch(column -> Bound.OneOf.suits(column.type())))) {
            return null;
        }
        List<Variable> listed = rows.outputs().stream()
                .filter(column -> Bound.OneOf.suits(column.type()) && (open.contains(column) || keys.contains(column)))
                .toList();
        return lookups.rows(rows, partners, listed, time, wanted.buckets());
    }

    private static List<Area> within(List<Area> areas, @Nullable Area bounds) {
        return bounds == null
                ? List.of()
                : areas.stream().map(bounds::and).filter(Objects::nonNull).toList();
    }
}
