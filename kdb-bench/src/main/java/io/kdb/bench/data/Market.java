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
 * An invented market. It is generated a day at a time, and the same row count and kind always give the same rows.
 *
 * <p>No two trades share a time, nor do two quotes, so "first" and "last" mean the same in an engine that keeps no
 * order of arrival.
 */
public record Market(long tradeCount, Kind kind) {
    /** Raise it whenever the rows or the peers' tables change, so that data kept from an earlier run is not used. */
    private static final int VERSION = 1;

    /** Every market ends with the day before this one. */
    public static final int DAYS = 100;

    public static final int QUOTED_DAYS = 10;
    public static final int SYMBOLS = 500;

    private static final int THIN_SYMBOLS = 50_000;
    private static final int SHORT_DAYS = 10;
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
    private static final long DELAY_SEED = 4;

    private static final List<String> NAMES = IntStream.range(0, THIN_SYMBOLS)
            .mapToObj(rank -> (rank < 10 ? "S00" : rank < 100 ? "S0" : "S") + rank)
            .toList();

    /** What sets a market apart. */
    public enum Kind {
        /** 100 days of 500 symbols, each trading in proportion to 1/rank. The rows arrive in time order. */
        PLAIN,
        /** Only ten days. */
        SHORT,
        /** 50,000 symbols that trade equally often. */
        THIN,
        /** The rows of the plain market, but a tenth of the trades arrive late. */
        LATE
    }

    public Market(long tradeCount) {
        this(tradeCount, Kind.PLAIN);
    }

    /** A tenth of the days, with as many trades in each and as many quotes. */
    public Market shortened() {
        return new Market(tradeCount * SHORT_DAYS / DAYS, Kind.SHORT);
    }

    /** Tells this market's data from any other's, in a file name. */
    public String key() {
        return (kind == Kind.PLAIN ? "" : kind.name().toLowerCase(Locale.ROOT) + "-") + tradeCount + "-v" + VERSION;
    }

    public int symbolCount() {
        return kind == Kind.THIN ? THIN_SYMBOLS : SYMBOLS;
    }

    private int dayCount() {
        return kind == Kind.SHORT ? SHORT_DAYS : DAYS;
    }

    private int firstDay() {
        return DAYS - dayCount();
    }

    /** The name of a symbol. None trades more often than one of a lower rank. */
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

    /** The trades in the order of their arrival, one batch for each day. */
    public Iterable<Trades> trades() {
        return () -> {
            var walk = new Walk(TRADE_SEED);
            var delays = new Delays(DELAY_SEED);
            return days(firstDay(), day -> {
                Trades made = walk.trades(day, share(tradeCount, day - firstDay(), dayCount()));
                return kind == Kind.LATE
                        ? delays.arrivals(made, day == DAYS - 1 ? Long.MAX_VALUE : startMicros(day + 1))
                        : made;
            });
        };
    }

    /** The quotes, one batch for each of the last ten days. */
    public Iterable<Quotes> quotes() {
        int first = DAYS - QUOTED_DAYS;
        long quoteCount = tradeCount * (DAYS / dayCount()) / TRADES_PER_QUOTE;
        return () -> {
            var walk = new Walk(QUOTE_SEED);
            return days(first, day -> walk.quotes(day, share(quoteCount, day - first, QUOTED_DAYS)));
        };
    }

    private static <T> Iterator<T> days(int first, IntFunction<T> batch) {
        return IntStream.range(first, DAYS).mapToObj(batch).iterator();
    }

    private static int share(long total, int part, int parts) {
        return Math.toIntExact(total / parts + (part < total % parts ? 1 : 0));
    }

    /** Every symbol's price, moving a few cents with each row. */
    private final class Walk {
        private final SplittableRandom random;
        private final int[] cents = new SplittableRandom(OPENING_SEED)
                .ints(symbolCount(), 5_000, 100_000)
                .toArray();
        /** Running sums of the symbols' weights. */
        private final double[] weightUpTo = new double[symbolCount()];

        Walk(long seed) {
            random = new SplittableRandom(seed);
            double sum = 0;
            for (int rank = 0; rank < weightUpTo.length; rank++) {
                sum += kind == Kind.THIN ? 1 : 1.0 / (rank + 1);
                weightUpTo[rank] = sum;
            }
        }

        Trades trades(int day, int count) {
            var batch = Trades.at(times(day, count));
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
                int found = Arrays.binarySearch(weightUpTo, random.nextDouble(weightUpTo[weightUpTo.length - 1]));
                int rank = found >= 0 ? found : -found - 1;
                if (day < firstDay() + FIRST_WEEK_DAYS || (rank + 1) % QUIET_EVERY != 0) {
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
