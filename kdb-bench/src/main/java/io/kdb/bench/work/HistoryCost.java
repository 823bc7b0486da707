package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.Trades;
import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.KdbEngine;
import io.kdb.bench.engine.LineBodies;
import io.kdb.bench.engine.Poll;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.report.Unit;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What one tick costs with ten times the history, as a multiple of what it costs with one. Each round sends the same trade
 * to two tables, and reads the last view on each until it shows the trade.
 *
 * @param views each makes a view's query from the name of the view before it, or of the table
 * @param rowUnit the row of the last view that a trade shows in is at the start of this
 */
record HistoryCost(String id, List<UnaryOperator<String>> views, ChronoUnit rowUnit) implements Workload {
    private static final int SYMBOLS = 20;
    private static final long SIZE = 100;
    private static final long GAP_MICROS = 250_000;

    static HistoryCost ofChain() {
        return new HistoryCost(
                "chain_history",
                List.of(
                        table -> Candles.sampled(table, "1m"),
                        minutes -> Candles.rolledUp(minutes, "1h"),
                        hours -> Candles.rolledUp(hours, "1d")),
                ChronoUnit.DAYS);
    }

    static HistoryCost ofEma() {
        return new HistoryCost(
                "ema_history",
                List.of(table -> "SELECT ts, symbol, size AS v,"
                        + " ema(price, 20) OVER (PARTITION BY symbol ORDER BY ts) AS e FROM " + table),
                ChronoUnit.MICROS);
    }

    @Override
    public Unit unit() {
        return Unit.TIMES;
    }

    @Override
    public Schedule schedule() {
        return Schedule.fixed(300, 600);
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        return entrant.engine() instanceof KdbEngine engine
                ? Optional.of(new Pair(new Pipeline(engine, 1), new Pipeline(engine, 10)))
                : Optional.empty();
    }

    private static final class Pair implements Trial {
        private final Pipeline shorter;
        private final Pipeline longer;
        private int sent;

        Pair(Pipeline shorter, Pipeline longer) {
            this.shorter = shorter;
            this.longer = longer;
        }

        /** They take turns at going first. */
        @Override
        public Sample run() throws Exception {
            int tick = sent++;
            if (tick % 2 == 0) {
                double first = shorter.millisOf(tick);
                return new Sample(longer.millisOf(tick) / first, Answer.NONE);
            }
            return new Sample(longer.millisOf(tick) / shorter.millisOf(tick), Answer.NONE);
        }

        @Override
        public void finish() throws Exception {
            shorter.drop();
            longer.drop();
        }
    }

    /** A table with the market's last days, and the views on it. */
    private final class Pipeline {
        private final KdbEngine engine;
        private final String table = ScratchNames.next();
        private final List<String> names = new ArrayList<>();

        Pipeline(KdbEngine engine, int days) throws Exception {
            this.engine = engine;
            engine.createTrades(table);
            engine.execute("INSERT INTO " + table + " SELECT * FROM trades WHERE ts >= '"
                    + Market.date(Market.DAYS - days) + "' AND ts < '" + Market.date(Market.DAYS) + "'");
            for (UnaryOperator<String> query : views) {
                String source = names.isEmpty() ? table : names.getLast();
                names.add(ScratchNames.next());
                engine.execute(
                        "CREATE MATERIALIZED VIEW " + names.getLast() + " REFRESH AUTO AS " + query.apply(source));
                engine.awaitView(names.getLast());
            }
        }

        double millisOf(int tick) throws Exception {
            long micros = Market.startMicros(Market.DAYS) + tick * GAP_MICROS;
            int symbol = tick % SYMBOLS;
            Instant row = Instant.EPOCH.plus(micros, ChronoUnit.MICROS).truncatedTo(rowUnit);
            String read = "SELECT v FROM " + names.getLast() + " WHERE symbol = '" + Market.symbol(symbol)
                    + "' AND ts = '" + row + "'";
            long volume = engine.query(read).number(0) + SIZE;
            List<byte[]> body = LineBodies.of(table, Trades.single(micros, symbol, (50_000 + tick % 97) / 100.0, SIZE));

            long start = System.nanoTime();
            engine.send(body);
            Poll.TIGHT.until("the tick's row", () -> engine.query(read).number(0) == volume);
            return Trial.millisSince(start);
        }

        void drop() throws Exception {
            for (String view : names.reversed()) {
                engine.execute("DROP MATERIALIZED VIEW " + view);
            }
            engine.execute("DROP TABLE " + table);
        }
    }
}
