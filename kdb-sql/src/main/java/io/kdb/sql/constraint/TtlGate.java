package io.kdb.sql.constraint;

import io.kdb.store.Transaction;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a TTL may drop: what has expired and, if the table is {@link TtlHold held}, is in the lake as it is in the
 * table. The drop conflicts with any later write to those times, so no row slips in between. Any thread may use it.
 */
public final class TtlGate {
    private final TtlClock clock;
    private final TtlHold hold;
    private volatile @Nullable Archive archive;

    /** The partitions that start in {@code [from, until)}. */
    public record Stretch(long from, long until) {}

    /** What a running lake has. */
    @FunctionalInterface
    public interface Archive {
        /**
         * The starts before a horizon at which the lake may differ from one version of a table, be it that only one of them
         * has rows there, or at which it has yet to note that the rows expire. It touches no disk.
         */
        NavigableSet<Long> waiting(Table table, long horizon);
    }

    public TtlGate(TtlClock clock, TtlHold hold) {
        this.clock = clock;
        this.hold = hold;
    }

    public TtlHold hold() {
        return hold;
    }

    /** Without an archive, a table that is held keeps all its rows. */
    public void follow(@Nullable Archive running) {
        archive = running;
    }

    /** The time before which a table's rows have expired, if it has some there, whether or not they must wait. */
    public OptionalLong due(Table table) {
        return Ttl.horizon(table, clock.instant());
    }

    /** The stretches that a table may lose now, in order. Each has rows. */
    public List<Stretch> expired(Table table) {
        OptionalLong horizon = due(table);
        if (horizon.isEmpty()) {
            return List.of();
        }
        if (!hold.holds(table)) {
            return List.of(new Stretch(Long.MIN_VALUE, horizon.getAsLong()));
        }
        return archive instanceof Archive lake
                ? around(lake.waiting(table, horizon.getAsLong()), table, horizon.getAsLong())
                : List.of();
    }

    /** The time before which a view may lose all its rows now, if it has some there. */
    public OptionalLong horizon(Table view) {
        return expired(view).stream()
                .filter(stretch -> stretch.from() == Long.MIN_VALUE)
                .mapToLong(Stretch::until)
                .findFirst();
    }

    /** Notes an expiry in the transaction that makes it, and returns the table with that note. */
    public Table pass(Transaction transaction, Table table, List<Stretch> expired) {
        if (!hold.hasEverHeld()) {
            return table;
        }
        TableSchema noted = Generations.afterExpiry(table.schema(), expired);
        transaction.alterTable(table.id(), noted);
        return table.altered(noted);
    }

    /** A partition that keeps getting late rows holds up no other. */
    private static List<Stretch> around(NavigableSet<Long> waiting, Table table, long horizon) {
        NavigableSet<Long> starts = new TreeSet<>();
        table.partitions(Long.MIN_VALUE, horizon - 1).stream()
                .map(PartitionInfo::start)
                .forEach(starts::add);
        List<Stretch> stretches = new ArrayList<>();
        long from = Long.MIN_VALUE;
        for (long start : waiting) {
            stretches.add(new Stretch(from, start));
            from = table.schema().partitioning().next(start);
        }
        stretches.add(new Stretch(from, horizon));
        stretches.removeIf(
                stretch -> starts.subSet(stretch.from(), stretch.until()).isEmpty());
        return stretches;
    }
}
