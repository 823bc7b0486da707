package io.kdb.bench.data;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** Holds a tenth of the trades back, each for a random time of up to three days. */
final class Delays {
    private static final int LATE_ONE_IN = 10;
    private static final long LONGEST_MICROS = TimeUnit.DAYS.toMicros(3);

    private final SplittableRandom random;
    private final PriorityQueue<Held> held = new PriorityQueue<>(Comparator.comparingLong(Held::dueMicros));

    private record Held(long dueMicros, Trades batch, int row) {}

    Delays(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Takes the next trades in time order, and gives what arrives until a time that follows them all. */
    Trades arrivals(Trades made, long endMicros) {
        Trades arrived = Trades.at(new long[made.count() + held.size()]);
        int count = 0;
        for (int row = 0; row < made.count(); row++) {
            long micros = made.micros()[row];
            count = release(micros, arrived, count);
            if (random.nextInt(LATE_ONE_IN) == 0) {
                held.add(new Held(micros + random.nextLong(LONGEST_MICROS), made, row));
            } else {
                made.copyRow(row, arrived, count++);
            }
        }
        Trades exact = Trades.at(new long[release(endMicros, arrived, count)]);
        for (int row = 0; row < exact.count(); row++) {
            arrived.copyRow(row, exact, row);
        }
        return exact;
    }

    /** Appends the trades that are due before a time, and returns the new count of rows. */
    private int release(long micros, Trades target, int count) {
        int end = count;
        while (!held.isEmpty() && held.element().dueMicros() < micros) {
            Held due = held.remove();
            due.batch().copyRow(due.row(), target, end++);
        }
        return end;
    }
}
