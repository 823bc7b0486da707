package io.kdb.sql.window;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A random window, with its SQL and with its calls worked out row by row from their definitions. */
final class NaiveWindow {
    private static final List<Key<Object>> PARTITIONS = List.of(
            new Key<>("sym", tick -> String.valueOf(tick.sym())),
            new Key<>("venue", Tick::venue),
            new Key<>("venue, sym", tick -> tick.venue() + "/" + tick.sym()),
            new Key<>("date_trunc('day', ts)", tick -> tick.second() / 86_400),
            new Key<>("", _ -> 0));
    private static final List<Key<Double>> ORDERS = List.of(
            new Key<>("ts", tick -> (double) tick.second()),
            new Key<>("px", Tick::px),
            new Key<>("qty", tick -> tick.qty() == null ? null : (double) tick.qty()));

    private final Key<Object> partition;
    private final Key<Double> order;
    private final boolean descending;
    private final boolean nullsFirst;
    private final boolean range;

    // Signed offsets of the frame; null where it is unbounded.
    private final Integer start;
    private final Integer end;

    private record Key<T>(String sql, Function<Tick, T> value) {}

    /** A row with its partition in order, and the indexes of its peers and its frame there. */
    record Place(List<Tick> rows, int row, int firstPeer, int denseRank, int start, int end) {
        List<Tick> frame() {
            return rows.subList(start, end);
        }

        LongStream quantities() {
            return frame().stream().map(Tick::qty).filter(Objects::nonNull).mapToLong(qty -> qty);
        }

        List<Double> prices() {
            return frame().stream().map(Tick::px).filter(Objects::nonNull).toList();
        }

        Tick at(int offset) {
            return row + offset >= 0 && row + offset < rows.size() ? rows.get(row + offset) : null;
        }
    }

    /** Every third window is the one that needs no sort. */
    NaiveWindow(Random random, int number) {
        boolean stored = number % 3 == 0;
        partition = PARTITIONS.get(stored ? 0 : random.nextInt(PARTITIONS.size()));
        order = ORDERS.get(stored ? 0 : random.nextInt(ORDERS.size()));
        descending = !stored && random.nextBoolean();
        nullsFirst = random.nextBoolean();
        range = random.nextBoolean();
        int scale = range && order.sql.equals("ts") ? 60 : 1;
        int first = (random.nextInt(12) - 8) * scale;
        start = random.nextInt(4) == 0 ? null : first;
        end = random.nextInt(5) == 0 ? null : first + random.nextInt(12) * scale;
    }

    /** Whether working out every row's frame from scratch would take too long. */
    boolean hasWideFrames() {
        return start == null || end == null || (range && !order.sql.equals("ts"));
    }

    String sql() {
        return "%s ORDER BY %s %s NULLS %s %s BETWEEN %s AND %s"
                .formatted(
                        partition.sql.isEmpty() ? "" : "PARTITION BY " + partition.sql,
                        order.sql,
                        descending ? "DESC" : "ASC",
                        nullsFirst ? "FIRST" : "LAST",
                        range ? "RANGE" : "ROWS",
                        bound(start, "PRECEDING"),
                        bound(end, "FOLLOWING"));
    }

    /** The place of each tick, by its id. */
    Map<Long, Place> places(List<Tick> ticks) {
        Comparator<Tick> byKey = Comparator.comparingDouble(this::position);
        Map<Long, Place> places = new HashMap<>();
        for (List<Tick> group :
                ticks.stream().collect(Collectors.groupingBy(partition.value)).values()) {
            List<Tick> rows = new ArrayList<>(group);
            rows.sort(byKey.thenComparingLong(Tick::second).thenComparingLong(Tick::id));
            int firstPeer = 0;
            int denseRank = 1;
            for (int row = 0; row < rows.size(); row++) {
                if (byKey.compare(rows.get(firstPeer), rows.get(row)) != 0) {
                    firstPeer = row;
                    denseRank++;
                }
                int from = start == null ? 0 : edge(rows, row, start, false);
                int to = end == null ? rows.size() : edge(rows, row, end, true);
                places.put(rows.get(row).id(), new Place(rows, row, firstPeer, denseRank, from, to));
            }
        }
        return places;
    }

    private int edge(List<Tick> rows, int row, int offset, boolean isEnd) {
        if (!range) {
            return Math.clamp(row + offset + (isEnd ? 1 : 0), 0, rows.size());
        }
        double target = position(rows.get(row)) + offset;
        return firstWhere(rows.size(), i -> isEnd ? position(rows.get(i)) > target : position(rows.get(i)) >= target);
    }

    private static int firstWhere(int size, IntPredicate test) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) / 2;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** The key on a line that runs in the window's order, with NULL infinitely far away. */
    private double position(Tick tick) {
        Double value = order.value.apply(tick);
        if (value == null) {
            return nullsFirst ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return descending ? 0 - value : value;
    }

    private String bound(Integer offset, String unboundedSide) {
        if (offset == null || offset == 0) {
            return offset == null ? "UNBOUNDED " + unboundedSide : "CURRENT ROW";
        }
        return Math.abs(offset)
                + (range && order.sql.equals("ts") ? " seconds" : "")
                + (offset < 0 ? " PRECEDING" : " FOLLOWING");
    }
}
