package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Poll;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.engine.ServedEngine;
import io.kdb.bench.report.Outcome;
import io.kdb.bench.report.Unit;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * A steady feed goes into a table with three views of candles, while a dashboard queries them all. Every tick is timed
 * from when it was due until a read shows it in its one-minute candle, so a stall counts against all the ticks that it
 * holds up, sent or not.
 *
 * @param seconds how long the feed runs on each engine. The first quarter is a warm-up.
 */
record TicksUnderLoad(int seconds) implements Workload {
    private static final int FEWEST_SECONDS = 2;
    private static final int MOST_SECONDS = 44;
    private static final long TRADES_FOR_A_SECOND = 500_000;
    private static final int TICKS_PER_FLUSH = TickTape.TICKS_PER_SECOND / 100;
    private static final long PANEL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final Duration VWAP_WINDOW = Duration.ofSeconds(5);
    private static final int HISTOGRAM_DIGITS = 3;

    static TicksUnderLoad of(Market market, boolean quick) {
        long seconds = quick ? FEWEST_SECONDS : market.tradeCount() / TRADES_FOR_A_SECOND;
        return new TicksUnderLoad(Math.clamp(seconds, FEWEST_SECONDS, MOST_SECONDS));
    }

    @Override
    public String id() {
        return "ticks_under_load";
    }

    @Override
    public Unit unit() {
        return Unit.TAIL_LATENCY;
    }

    /** One unbroken run, since a break would let an engine catch up on its upkeep. */
    @Override
    public Schedule schedule() {
        return Schedule.ONCE;
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) {
        return entrant.engine() instanceof ServedEngine engine ? Optional.of(new Load(engine)) : Optional.empty();
    }

    private final class Load implements Trial {
        private final ServedEngine engine;
        private final String table = ScratchNames.next();
        private final String minutes = ScratchNames.next();
        private final String hours = ScratchNames.next();
        private final String days = ScratchNames.next();
        /** A new minute begins half way through. */
        private final Instant firstTime =
                Market.date(0).atTime(12, 0).toInstant(ZoneOffset.UTC).minusSeconds(seconds / 2);

        private final TickTape tape = new TickTape(table, firstTime);
        private final long ticks = (long) seconds * TickTape.TICKS_PER_SECOND;
        private final Histogram nanos = new Histogram(HISTOGRAM_DIGITS);
        /** After each request, how many ticks have been acknowledged. */
        private final BlockingQueue<Long> acknowledged = new LinkedBlockingQueue<>();

        private long startNanos;
        private long seen;

        Load(ServedEngine engine) {
            this.engine = engine;
        }

        @Override
        public Sample run() throws Exception {
            engine.createTrades(table);
            engine.buildView(minutes, Candles.sampled(table, "1m"));
            engine.buildView(hours, Candles.sampled(table, "1h"));
            engine.buildView(days, Candles.sampled(table, "1d"));
            try (Connection dashboard = engine.connect();
                    var threads = Executors.newCachedThreadPool()) {
                startNanos = System.nanoTime();
                Future<Long> feed = threads.submit(this::feed);
                Future<Long> panels = threads.submit(() -> showPanels(dashboard));
                while (seen < ticks) {
                    Long sent = acknowledged.poll(1, TimeUnit.SECONDS);
                    if (sent != null) {
                        Poll.STEADY.until("the ticks' candles", () -> seen >= sent || readCandles() >= sent);
                    } else if (feed.isDone()) {
                        feed.get();
                    }
                }
                panels.get();
            }
            return new Sample(nanos.getValueAtPercentile(50) / 1e6, digestAndDrop());
        }

        @Override
        public Outcome.Measured summarize(List<Sample> samples) {
            return Outcome.Measured.of(nanos);
        }

        /** Sends at each flush, or as soon after it as the last request allows, all the flushes that are due. */
        private long feed() throws Exception {
            long sent = 0;
            while (sent < ticks) {
                sleepUntil(dueNanos(sent + TICKS_PER_FLUSH));
                long due = (System.nanoTime() - startNanos) / TickTape.GAP_NANOS;
                long endOfSecond = (sent / TickTape.TICKS_PER_SECOND + 1) * TickTape.TICKS_PER_SECOND;
                long end = Math.min(due - due % TICKS_PER_FLUSH, endOfSecond);
                engine.send(List.of(tape.body(sent, end)));
                sent = end;
                acknowledged.add(sent);
            }
            return sent;
        }

        /** Times the ticks that the candles show for the first time, and returns how many they show in all. */
        private long readCandles() throws SQLException {
            long volume = engine.query("SELECT sum(v) FROM " + minutes).number(0);
            long now = System.nanoTime();
            for (long shown = tape.ticksOf(volume); seen < shown; seen++) {
                if (seen >= ticks / 4) {
                    nanos.recordValue(now - dueNanos(seen));
                }
            }
            return seen;
        }

        /** Runs one panel's query after another at a fixed rate, and returns how many rows they had. */
        private long showPanels(Connection connection) throws SQLException {
            long rows = 0;
            for (int turn = 0; System.nanoTime() - dueNanos(ticks) < 0; turn++) {
                long elapsed = System.nanoTime() - startNanos;
                List<String> panels = panels(firstTime.plusSeconds(TimeUnit.NANOSECONDS.toSeconds(elapsed)));
                try (var statement = connection.createStatement();
                        var result = statement.executeQuery(panels.get(turn % panels.size()))) {
                    while (result.next()) {
                        rows++;
                    }
                }
                sleepUntil(startNanos + (elapsed / PANEL_NANOS + 1) * PANEL_NANOS);
            }
            return rows;
        }

        private List<String> panels(Instant now) {
            return List.of(
                    "SELECT symbol, price FROM " + table + " LATEST ON ts PARTITION BY symbol",
                    "SELECT ts, o, h, l, c, v FROM " + minutes + " WHERE symbol = '" + Market.symbol(10) + "'",
                    "SELECT symbol, sum(price * size) / sum(size) FROM " + table + " WHERE ts >= '"
                            + now.minus(VWAP_WINDOW) + "' GROUP BY symbol",
                    "SELECT symbol, v FROM " + hours + " ORDER BY v DESC LIMIT 10",
                    "SELECT symbol, c / o AS move FROM " + days + " ORDER BY move DESC LIMIT 10");
        }

        private Answer digestAndDrop() throws Exception {
            List<List<@Nullable Object>> digests = new ArrayList<>();
            for (String view : List.of(minutes, hours, days)) {
                engine.awaitView(view);
                digests.addAll(engine.query(Candles.digest(view)).rows());
                engine.execute("DROP MATERIALIZED VIEW " + view);
            }
            engine.execute("DROP TABLE " + table);
            return new Answer(digests);
        }

        private long dueNanos(long tick) {
            return startNanos + tick * TickTape.GAP_NANOS;
        }

        private static void sleepUntil(long nanoTime) {
            for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
                LockSupport.parkNanos(left);
            }
        }
    }
}
