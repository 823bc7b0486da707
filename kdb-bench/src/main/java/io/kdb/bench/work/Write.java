package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.data.Trades;
import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.LineBodies;
import io.kdb.bench.engine.ScratchNames;
import io.kdb.bench.engine.ServedEngine;
import io.kdb.bench.report.Unit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Two senders write ten days of trades as line protocol into a new table, until the table and its views show them all.
 *
 * @param periods one for each materialized view of candles
 * @param synced whether every engine must sync its commits
 */
record Write(String id, Market market, List<String> periods, boolean synced) implements Workload {
    private static final int DAYS = 10;
    private static final int SENDERS = 2;

    static Write plain(Market market) {
        return new Write("write", market, List.of(), false);
    }

    static Write synced(Market market) {
        return new Write("write_synced", market, List.of(), true);
    }

    static Write withViews(Market market) {
        return new Write("write_with_views", market, List.of("1m", "1h", "1d"), false);
    }

    @Override
    public Unit unit() {
        return Unit.ROWS_PER_SECOND;
    }

    /** The warm-up is for an engine that has just been restarted to sync. */
    @Override
    public Schedule schedule() {
        return Schedule.fixed(1, 3);
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        return entrant.engine() instanceof ServedEngine engine ? Optional.of(new Feed(engine)) : Optional.empty();
    }

    private final class Feed implements Trial {
        private final ServedEngine engine;
        private final AutoCloseable syncing;

        Feed(ServedEngine engine) throws Exception {
            this.engine = engine;
            syncing = synced ? engine.syncCommits() : () -> {};
        }

        @Override
        public Sample run() throws Exception {
            String table = ScratchNames.next();
            engine.createTrades(table);
            List<String> views = new ArrayList<>();
            for (String period : periods) {
                views.add(ScratchNames.next());
                engine.createView(views.getLast(), Candles.sampled(table, period));
            }
            List<byte[]> bodies = encode(table);

            long start = System.nanoTime();
            sendTogether(bodies);
            engine.awaitTable(table);
            for (String view : views) {
                engine.awaitView(view);
            }
            long rows = engine.query("SELECT count(*) FROM " + table).number(0);
            double seconds = Trial.millisSince(start) / 1_000;
            return new Sample(rows / seconds, digestAndDrop(table, views));
        }

        private List<byte[]> encode(String table) {
            List<byte[]> bodies = new ArrayList<>();
            Iterator<Trades> days = market.trades().iterator();
            for (int day = 0; day < DAYS; day++) {
                bodies.addAll(LineBodies.of(table, days.next()));
            }
            return bodies;
        }

        /** Each sender takes the next body when its last is acknowledged, so they arrive nearly in time order. */
        private void sendTogether(List<byte[]> bodies) throws Exception {
            List<Callable<Boolean>> requests = bodies.stream()
                    .<Callable<Boolean>>map(body -> () -> {
                        engine.send(List.of(body));
                        return true;
                    })
                    .toList();
            try (var senders = Executors.newFixedThreadPool(SENDERS)) {
                for (Future<Boolean> request : senders.invokeAll(requests)) {
                    request.get();
                }
            }
        }

        private Answer digestAndDrop(String table, List<String> views) throws Exception {
            List<List<@Nullable Object>> digests =
                    new ArrayList<>(engine.query(Disk.digest(table)).rows());
            for (String view : views) {
                digests.addAll(engine.query(Candles.digest(view)).rows());
                engine.execute("DROP MATERIALIZED VIEW " + view);
            }
            engine.execute("DROP TABLE " + table);
            return new Answer(digests);
        }

        @Override
        public void finish() throws Exception {
            syncing.close();
        }
    }
}
