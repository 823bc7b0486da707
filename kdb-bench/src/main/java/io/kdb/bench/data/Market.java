package io.kdb.bench.data;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * An invented market of 100 days. It is generated a day at a time, and the same row count always gives the same rows.
 *
 * <p>No two trades share a time, nor do two quotes, so "first" and "last" mean the same in an engine that keeps no
 * order of arrival.
 */
public record Market(long tradeCount) {
    /** Raise it whenever the rows or the peers' tables change, so that data kept from an earlier run is not used. */
    public static final int VERSION = 1;

    public static final int DAYS = 100;
    public static final int QUOTED_DAYS = 10;
    public static final int SYMBOLS = 500;

    private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
    private static final long DAY_MICROS = TimeUnit.DAYS.toMicros(1);
    private static final int BROKERS = 90;
    private static final int SECTORS = 12;
    private static final int TRADES_PER_QUOTE = 5;
    private static final int FIRST_WEEK_DAYS = 7;
    /** Every fiftieth symbol stops trading after the first week. */
    private static final int QUIET_EVERY = 50;

    private static final long OPENING_SEED = 1;
    private static final long TRADE_SEED = 2;
    private static final long QUOTE_SEED = 3;

    private static final List<String> NAMES = IntStream.range(0, SYMBOLS)
            .mapToObj(rank -> String.format(Locale.ROOT, "S%03d", rank))
            .toList();

    /** The name of a symbol. Its rank also sets how often it trades: 0 is the busiest. */
    public static String symbol(int rank) {
        return NAMES.get(rank);
    }

    public static String sector(int rank) {
        return "sector" + rank % SECTORS;
    }

    /** The date of a day, counted from 0. */
    public static LocalDate date(int day) {
        return FIRST_DAY.plusDays(day);
    }

    public static long startMicros(int day) {
        return date(day).toEpochDay() * DAY_MICROS;
    }

    /** The trades, one batch for each day. */
    public Iterable<Trades> trades() {
        return () -> {
            var walk = new Walk(TRADE_SEED);
            return days(0, day -> walk.trades(day, share(tradeCount, day, DAYS)));
        };
    }

    /** The quotes, one batch for each of the last ten days. */
    public Iterable<Quotes> quotes() {
        int first = DAYS - QUOTED_DAYS;
        return () -> {
            var walk = new Walk(QUOTE_SEED);
            return days(first, day -> walk.quotes(day, share(tradeCount / TRADES_PER_QUOTE, day - first, QUOTED_DAYS)));
        };
    }

    private static <T> Iterator<T> days(int first, IntFunction<T> batch) {
        return IntStream.range(first, DAYS).mapToObj(batch).iterator();
    }

    private static int share(long total, int part, int parts) {
        return Math.toIntExact(total / parts + (part < total % parts ? 1 : 0));
    }

    /** Every symbol's price, moving a few cents with each row. */
    private static final class Walk {
        private final SplittableRandom random;
        private final int[] cents =
                new SplittableRandom(OPENING_SEED).ints(SYMBOLS, 5_000, 100_000).toArray();
        /** Running sums of 1/rank. */
        private final double[] weightUpTo = new double[SYMBOLS];

        Walk(long seed) {
            random = new SplittableRandom(seed);
            double sum = 0;
            for (int rank = 0; rank < SYMBOLS; rank++) {
                sum += 1.0 / (rank + 1);
                weightUpTo[rank] = sum;
            }
        }

        Trades trades(int day, int count) {
            var batch = new Trades(
                    times(day, count),
                    new int[count],
                    new int[count],
                    new int[count],
                    new double[count],
                    new long[count]);
            for (int row = 0; row < count; row++) {
                int symbol = pickSymbol(day);
                batch.symbol()[row] = symbol;
                batch.buyer()[row] = 1 + random.nextInt(BROKERS);
                batch.seller()[row] = 1 + random.nextInt(BROKERS);
                batch.price()[row] = step(symbol) / 100.0;
                batch.size()[row] = 10L * (1 + random.nextInt(500));
            }
            return batch;
        }

        Quotes quotes(int day, int count) {
            var batch = new Quotes(times(day, count), new int[count], new double[count], new double[count]);
            for (int row = 0; row < count; row++) {
                int symbol = pickSymbol(day);
                int bid = step(symbol);
                batch.symbol()[row] = symbol;
                batch.bid()[row] = bid / 100.0;
                batch.ask()[row] = (bid + 1 + random.nextInt(10)) / 100.0;
            }
            return batch;
        }

        /** Sorted random times; adding each one's position makes them distinct and keeps them inside the day. */
        private long[] times(int day, int count) {
            long[] micros = random.longs(count, startMicros(day), startMicros(day + 1) - count)
                    .toArray();
            Arrays.sort(micros);
            Arrays.setAll(micros, row -> micros[row] + row);
            return micros;
        }

        private int pickSymbol(int day) {
            while (true) {
                int found = Arrays.binarySearch(weightUpTo, random.nextDouble(weightUpTo[SYMBOLS - 1]));
                int rank = found >= 0 ? found : -found - 1;
                if (day < FIRST_WEEK_DAYS || (rank + 1) % QUIET_EVERY != 0) {
                    return rank;
                }
            }
        }

        private int step(int symbol) {
            cents[symbol] = Math.max(100, cents[symbol] + random.nextInt(-5, 6));
            return cents[symbol];
        }
    }
}
