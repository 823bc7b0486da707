package io.kdb.cli.endurance;

import static java.time.temporal.ChronoUnit.HOURS;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is left of the rows that one commit added, as totals for each table and hour. */
record Lot(Map<Place, Totals> totals) {
    static final Lot NONE = new Lot(Map.of());

    record Place(String table, Instant hour) {}

    record Totals(long rows, long weights, long weightedQuantities) {
        Totals plus(Totals other) {
            return new Totals(
                    rows + other.rows, weights + other.weights, weightedQuantities + other.weightedQuantities);
        }
    }

    static Lot of(List<Tick> ticks) {
        return new Lot(ticks.stream()
                .collect(toMap(
                        tick -> new Place(tick.table(), tick.time().truncatedTo(HOURS)),
                        tick -> new Totals(1, tick.weight(), tick.weight() * tick.quantity()),
                        Totals::plus)));
    }

    /** After 1 has been added to each quantity in a table. */
    Lot raisedIn(String table) {
        Map<Place, Totals> raised = new HashMap<>(totals);
        raised.replaceAll((place, old) -> place.table.equals(table) ? old.plus(new Totals(0, 0, old.weights)) : old);
        return new Lot(raised);
    }

    Lot deletedFrom(String table) {
        Map<Place, Totals> left = new HashMap<>(totals);
        left.keySet().removeIf(place -> place.table.equals(table));
        return new Lot(left);
    }

    Lot since(Instant hour) {
        Map<Place, Totals> left = new HashMap<>(totals);
        left.keySet().removeIf(place -> place.hour.isBefore(hour));
        return new Lot(left);
    }
}
