package io.kdb.sql.exec;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.sql.sort.Splitters;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Sorts many rows. It cuts their order into piles that fit the processor's cache, and sorts those in parallel.
 *
 * <p>Rows that do not fit in memory are not written to disk. The input is computed again for each <em>wave</em> of as
 * many piles as do fit, which is quicker as long as it is little more than a scan.
 */
final class PileSort implements BatchCursor {
    /** The share of the free memory for the rows of a wave. The rest is for the piles at work, and for a poor estimate. */
    private static final double WAVE_SHARE = 0.5;

    /** How many more rows than are wanted a wave aims for, so that it is seldom a few short. */
    private static final double MARGIN = 1.1;

    private final Job job;
    private final Ordering order;

    /** The keys in which the rows of two piles differ. */
    private final Ordering split;

    private final QueryContext context;
    private Census.@Nullable Cuts cuts;
    private @Nullable HeldChunks held;
    private double bytesPerRow;
    private int nextPile;
    private long rowsLeft;
    private BatchCursor wave = EMPTY;

    /**
     * What is to be sorted.
     *
     * @param repeatable whether the input gives the same rows when it is opened again
     * @param together rows that tie in this many leading keys stay in one pile
     * @param rows how many of the first rows are needed; more may come
     * @param work what to do with each sorted pile, on the thread that sorted it
     */
    record Job(
            Parts input, boolean repeatable, List<SortKey> keys, int together, long rows, UnaryOperator<Parts> work) {}

    PileSort(Job job, QueryContext context) {
        this.job = job;
        this.context = context;
        order = Ordering.of(job.input.layout(), job.keys);
        split = order.leading(job.together);
        rowsLeft = job.rows;
    }

    /** Whether a plan may have enough rows to repay the piles. */
    static boolean suits(Plan input) {
        return RuleSwitches.PILE_SORT.isOn() && Executor.estimateRowsRead(input) >= TimeSlices.LEAST_ROWS;
    }

    @Override
    public @Nullable Batch next() {
        Census.Cuts known = cuts == null ? survey() : cuts;
        Batch batch = wave.next();
        while (batch == null && nextPile < known.piles() && rowsLeft > 0) {
            close();
            int end = endOfWave(known);
            held = new HeldChunks(rowsOfPiles(known, nextPile, end), false, context);
            held.fill();
            start(held.chunks(), known, end);
            batch = wave.next();
        }
        return batch;
    }

    /** Reads the input for the first time. If it fits in memory, all piles are one wave. */
    private Census.Cuts survey() {
        try (Census census = new Census(split, context)) {
            held = new HeldChunks(job.input.map(order.layout(), census::watch), job.repeatable, context);
            boolean fits = held.fill();
            bytesPerRow = held.bytesPerRow();
            cuts = census.cuts();
            if (fits) {
                start(held.chunks(), cuts, cuts.piles());
            }
            return cuts;
        }
    }

    private int endOfWave(Census.Cuts known) {
        double room = context.freeBytes() * WAVE_SHARE / bytesPerRow;
        int end = nextPile + 1;
        long rows = known.rows()[nextPile];
        while (end < known.piles() && rows < rowsLeft * MARGIN && rows + known.rows()[end] <= room) {
            rows += known.rows()[end++];
        }
        return end;
    }

    private Parts rowsOfPiles(Census.Cuts known, int from, int to) {
        Parts rows = job.input;
        if (to < known.piles()) {
            Batch last = known.between(to - 1, to);
            rows = rows.map(rows.layout(), cursor -> Operator.each(cursor, new Cutoff(last, split)::upTo));
        }
        if (from > 0) {
            Batch last = known.between(from - 1, from);
            rows = rows.map(rows.layout(), cursor -> Operator.each(cursor, new Cutoff(last, split)::after));
        }
        return rows;
    }

    /** Starts on the piles from the next up to {@code end}, whose rows are in the chunks. */
    private void start(List<Chunk> chunks, Census.Cuts known, int end) {
        int piles = end - nextPile;
        if (piles > 1) {
            deal(chunks, known.between(nextPile, end - 1));
        }
        nextPile = end;
        int needed = 0;
        for (; needed < piles && rowsLeft > 0; needed++) {
            rowsLeft -= sizeOf(chunks, needed);
        }
        Parts sorted = new Parts(order.layout(), needed, pile -> sorted(chunks, pile));
        wave = job.work.apply(sorted).gathered(context).open(0);
    }

    private void deal(List<Chunk> chunks, Batch splitters) {
        AtomicInteger next = new AtomicInteger();
        new Parts(List.of(), context.helpers() + 1, _ -> EMPTY)
                .inParallel(
                        (_, _) -> {
                            Splitters dealer = new Splitters(splitters, split.keys());
                            Chunk.Scratch scratch =
                                    new Chunk.Scratch(order.layout().size());
                            for (int i = next.getAndIncrement(); i < chunks.size(); i = next.getAndIncrement()) {
                                context.checkCancelled();
                                chunks.get(i).deal(dealer, split.keyColumns(), splitters.size() + 1, scratch);
                            }
                        },
                        context);
    }

    private static long sizeOf(List<Chunk> chunks, int pile) {
        return chunks.stream().mapToLong(chunk -> chunk.sizeOf(pile)).sum();
    }

    private BatchCursor sorted(List<Chunk> chunks, int pile) {
        Reservation memory = new Reservation(context);
        try {
            long size = sizeOf(chunks, pile);
            memory.resize((long) (size * bytesPerRow));
            BatchBuilder rows = new BatchBuilder(order.types(), Math.toIntExact(size));
            chunks.forEach(chunk -> chunk.copy(pile, rows));
            return new SortedCursor(rows, order, Long.MAX_VALUE, memory, context);
        } catch (RuntimeException e) {
            memory.close();
            throw e;
        }
    }

    @Override
    public void close() {
        wave.close();
        wave = EMPTY;
        if (held != null) {
            held.close();
        }
    }
}
