package io.kdb.sql.view.region;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Turns regions that may overlap into a bounded number that do not, in time order, and widens them as little as it can. */
public final class StaleRegions {
    /** Each region is a query of its own. */
    private static final int MOST_REGIONS = 256;

    private static final int MOST_PIECES_OF_OVERLAP = 16;

    private StaleRegions() {}

    /**
     * Regions that do not overlap, and cover the same rows or more.
     *
     * @param mayCut whether a region may be cut in time where it overlaps others. That keeps one key's long stretch from
     *     spreading to the keys of a short one.
     */
    public static List<Region> apart(List<Region> given, boolean mayCut) {
        List<Region> apart = new ArrayList<>();
        for (List<Region> overlapping : overlaps(given)) {
            (mayCut ? pieces(overlapping) : List.of(Region.hull(overlapping))).forEach(piece -> add(piece, apart));
        }
        return apart.size() <= MOST_REGIONS ? apart : acrossSmallGaps(apart);
    }

    /** One region for each set of overlapping ones, however many there are. */
    public static List<Region> joinOverlapping(List<Region> given) {
        return overlaps(given).stream().map(Region::hull).toList();
    }

    private static List<List<Region>> overlaps(List<Region> given) {
        List<Region> sorted =
                given.stream().sorted(Comparator.comparingLong(Region::from)).toList();
        List<List<Region>> sets = new ArrayList<>();
        for (int start = 0, end = 0; start < sorted.size(); start = end) {
            long reach = sorted.get(start).to();
            for (end = start + 1; end < sorted.size() && sorted.get(end).from() <= reach; end++) {
                reach = Math.max(reach, sorted.get(end).to());
            }
            sets.add(sorted.subList(start, end));
        }
        return sets;
    }

    private static List<Region> pieces(List<Region> overlapping) {
        long last = overlapping.stream().mapToLong(Region::to).max().orElseThrow();
        long[] starts = overlapping.stream()
                .flatMapToLong(region -> region.to() == last
                        ? LongStream.of(region.from())
                        : LongStream.of(region.from(), region.to() + 1))
                .sorted()
                .distinct()
                .toArray();
        int step = Math.ceilDiv(starts.length, MOST_PIECES_OF_OVERLAP);
        List<Region> pieces = new ArrayList<>();
        for (int i = 0; i < starts.length; i += step) {
            long from = starts[i];
            long to = i + step < starts.length ? starts[i + step] - 1 : last;
            pieces.add(Region.hull(overlapping.stream()
                    .map(region -> region.between(from, to))
                    .filter(region -> !region.isEmpty())
                    .toList()));
        }
        return pieces;
    }

    /** Joins a region to the one before, if that has the same values and ends where it starts. */
    private static void add(Region region, List<Region> regions) {
        boolean goesOn = !regions.isEmpty()
                && regions.getLast().to() + 1 == region.from()
                && Objects.equals(regions.getLast().keys(), region.keys())
                && regions.getLast().others().equals(region.others());
        regions.add(goesOn ? regions.removeLast().hull(region) : region);
    }

    private static List<Region> acrossSmallGaps(List<Region> regions) {
        IntStream afterWidestGaps = IntStream.range(1, regions.size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        i -> (double) regions.get(i - 1).to() - regions.get(i).from()))
                .limit(MOST_REGIONS - 1)
                .mapToInt(Integer::intValue);
        int[] cuts = IntStream.concat(afterWidestGaps, IntStream.of(0, regions.size()))
                .sorted()
                .toArray();
        return IntStream.range(1, cuts.length)
                .mapToObj(i -> Region.hull(regions.subList(cuts[i - 1], cuts[i])))
                .toList();
    }
}
