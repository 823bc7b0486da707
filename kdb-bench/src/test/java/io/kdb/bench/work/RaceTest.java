package io.kdb.bench.work;

import static io.kdb.bench.engine.Product.DUCKDB;
import static io.kdb.bench.engine.Product.KDB;
import static io.kdb.bench.engine.Product.QUESTDB;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Product;
import io.kdb.bench.report.Line;
import io.kdb.bench.report.Outcome;
import io.kdb.bench.report.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RaceTest {
    private final List<Product> turns = new ArrayList<>();

    @Test
    void enginesWarmUpAloneAndThenTakeTurns() {
        Line line = race(Map.of(KDB, trial(KDB, 7, 900, 1, 3, 2), DUCKDB, trial(DUCKDB, 7, 900, 8, 6, 7)));

        assertThat(turns).containsExactly(KDB, DUCKDB, KDB, DUCKDB, KDB, DUCKDB, KDB, DUCKDB);
        assertThat(line.outcomes())
                .containsEntry(KDB, new Outcome.Measured(2, 3, 3, 3, 0))
                .containsEntry(QUESTDB, new Outcome.Unable());
        assertThat(line.ratio()).hasValue(3.5);
    }

    @Test
    void aWrongAnswerGetsNoFigure() {
        Line line = race(Map.of(KDB, trial(KDB, 8, 1, 1), DUCKDB, trial(DUCKDB, 7, 5, 5, 5, 5)));

        assertThat(line.failures())
                .isEqualTo(
                        Map.of(KDB, new Outcome.Failed("its answer differs from DuckDB's: row 1 is [8] against [7]")));
        assertThat(line.ratio()).isEmpty();
    }

    @Test
    void anErrorIsReportedWhileTheOthersFinish() {
        Trial failing = () -> {
            throw new OutOfMemoryError("heap");
        };
        Line line = race(Map.of(KDB, failing, DUCKDB, trial(DUCKDB, 7, 5, 5, 5, 5)));

        assertThat(line.failures().get(KDB).reason()).isEqualTo("java.lang.OutOfMemoryError: heap");
        assertThat(line.measured()).containsOnlyKeys(DUCKDB);
    }

    @Test
    void aSlowPeerFarBehindTheOtherSitsOutTheLaterRoundsOfAQuery() {
        var rounds = Schedule.Repeat.exactly(3);
        Line line = race(
                new Schedule(Schedule.ONCE.warmUp(), rounds, true),
                Map.of(
                        KDB,
                        trial(KDB, 7, 9_000, 9_000, 9_000),
                        QUESTDB,
                        trial(QUESTDB, 7, 9_000),
                        DUCKDB,
                        trial(DUCKDB, 7, 3_000, 3_000, 3_000)));

        assertThat(turns).containsExactly(KDB, QUESTDB, DUCKDB, KDB, DUCKDB, KDB, DUCKDB);
        assertThat(line.measured()).containsOnlyKeys(KDB, QUESTDB, DUCKDB);
    }

    private Trial trial(Product product, long answer, double... values) {
        var next = Arrays.stream(values).iterator();
        return () -> {
            turns.add(product);
            return new Trial.Sample(next.nextDouble(), new Answer(List.of(List.of(answer))));
        };
    }

    private static Line race(Map<Product, Trial> trials) {
        return race(Schedule.fixed(1, 3), trials);
    }

    private static Line race(Schedule schedule, Map<Product, Trial> trials) {
        var workload = new Scripted("scripted", Unit.MILLISECONDS, schedule, trials);
        List<Entrant> entrants = Arrays.stream(Product.values())
                .<Entrant>map(product -> new Entrant.Ready(product, null, 0))
                .toList();
        return Race.run(workload, workload.schedule(), entrants);
    }

    private record Scripted(String id, Unit unit, Schedule schedule, Map<Product, Trial> trials) implements Workload {
        @Override
        public Optional<Trial> prepare(Entrant.Ready entrant) {
            return Optional.ofNullable(trials.get(entrant.product()));
        }
    }
}
