package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.Trades;
import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.LineBodies;
import io.kdb.bench.engine.Poll;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.engine.ServedEngine;
import io.kdb.bench.report.Unit;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Sends one trade, and reads its one-minute candle from a materialized view until the candle includes it.
 *
 * @param day the day the ticks fall in
 * @param gap from one tick's time to the next
 */
record TickToCandle(String id, int day, Duration gap, Schedule schedule) implements Workload {
    private static final int SYMBOLS = 20;
    private static final long SIZE = 100;

    /** Each tick is newer than every row of the table. */
    static TickToCandle inOrder() {
        return new TickToCandle("tick_to_candle", Market.DAYS, Duration.ofMillis(250), Schedule.fixed(300, 600));
    }

    /** The ticks are spread over a day that ended long ago. */
    static TickToCandle late() {
        return new TickToCandle("late_tick", Market.DAYS - 50, Duration.ofSeconds(211), Schedule.fixed(100, 300));
    }

    @Override
    public Unit unit() {
        return Unit.LATENCY;
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        return entrant.engine() instanceof ServedEngine engine ? Optional.of(new Ticker(engine)) : Optional.empty();
    }

    private final class Ticker implements Trial {
        private final ServedEngine engine;
        private final String table;
        private final String view = ScratchNames.next();
        private int sent;
        private Answer candle = Answer.NONE;

        Ticker(ServedEngine engine) throws Exception {
            this.engine = engine;
            table = engine.liveTable();
            engine.buildView(view, Candles.sampled(table, "1m"));
        }

        @Override
        public Sample run() throws Exception {
            long micros = Market.startMicros(day) + sent * TimeUnit.MICROSECONDS.convert(gap);
            int symbol = sent % SYMBOLS;
            Trades tick = Trades.single(micros, symbol, (50_000 + sent % 97) / 100.0, SIZE);
            sent++;
            Instant minute = Instant.EPOCH.plus(micros, ChronoUnit.MICROS).truncatedTo(ChronoUnit.MINUTES);
            String read = "SELECT v, o, h, l, c, ts FROM " + view + " WHERE symbol = '" + Market.symbol(symbol)
                    + "' AND ts = '" + minute + "'";
            long volumeBefore = engine.query(read).number(0);

            long start = System.nanoTime();
            engine.send(LineBodies.of(table, tick));
            int staleReads = Poll.TIGHT.until("the tick's candle", () -> {
                candle = engine.query(read);
                return candle.number(0) == volumeBefore + SIZE;
            });
            return new Sample(Trial.millisSince(start), candle, staleReads > 0);
        }

        @Override
        public void finish() throws Exception {
            engine.execute("DROP MATERIALIZED VIEW " + view);
        }
    }
}
