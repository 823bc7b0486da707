package io.kdb.sql.view.region;

import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.time.Buckets;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Where in time a view and its sources have rows, as far as their partitions tell. It reads none. */
public record Extent(Table view, List<Table> sources, Buckets buckets) {
    public enum Size {
        /** All rows are in one bucket. */
        INDIVISIBLE,
        DIVISIBLE,
        /** Divisible, and the view has more rows there than one query may group or keep. */
        TOO_LARGE
    }

    public Size size(Region region, QueryLimits limits) {
        if (middle(region, partitions(region)).isEmpty()) {
            return Size.INDIVISIBLE;
        }
        long rowBytes = (long) Long.BYTES * view.schema().columns().size();
        long maxRows = Math.min(limits.maxGroups(), limits.maxMemoryBytes() / rowBytes);
        return viewRows(region) > maxRows ? Size.TOO_LARGE : Size.DIVISIBLE;
    }

    /** A region in two parts, or as it is if it cannot be divided. */
    public List<Region> halves(Region region) {
        OptionalLong middle = middle(region, partitions(region));
        return middle.isEmpty()
                ? List.of(region)
                : List.of(
                        region.between(Long.MIN_VALUE, middle.getAsLong() - 1),
                        region.between(middle.getAsLong(), Long.MAX_VALUE));
    }

    /** The start of a bucket that halves the time which some partitions cover in a region, if that is several buckets. */
    public OptionalLong middle(Region region, List<PartitionInfo> partitions) {
        if (partitions.isEmpty()) {
            return OptionalLong.empty();
        }
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (PartitionInfo partition : partitions) {
            first = Math.min(first, Math.max(region.from(), partition.minTime()));
            last = Math.max(last, Math.min(region.to(), partition.maxTime()));
        }
        long middle = buckets.next(first / 2 + last / 2);
        if (middle > last) {
            middle = buckets.floor(last);
        }
        return first < middle ? OptionalLong.of(middle) : OptionalLong.empty();
    }

    private List<PartitionInfo> partitions(Region region) {
        List<PartitionInfo> partitions = new ArrayList<>(view.partitions(region.from(), region.to()));
        sources.stream()
                .filter(source -> source.schema().isTimeSeries())
                .forEach(source -> partitions.addAll(source.partitions(region.from(), region.to())));
        return partitions;
    }

    /** An estimate, which takes a partition's rows to be spread evenly. It is exact for whole partitions. */
    private double viewRows(Region region) {
        double rows = 0;
        for (PartitionInfo partition : view.partitions(region.from(), region.to())) {
            Region inside = region.between(partition.minTime(), partition.maxTime());
            double share = (inside.to() - inside.from() + 1.0) / (partition.maxTime() - partition.minTime() + 1.0);
            rows += share * partition.rows();
        }
        return rows;
    }
}
