package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Product;
import io.kdb.bench.report.Unit;
import java.util.Optional;

/**
 * The time of a workload on a market, as a multiple of its time on a tenth of the days. Each market has a server of its
 * own, and they take turns. DuckDB is not timed: it only says what each must answer.
 *
 * @param check gives the same answer as the work, on DuckDB; where DuckDB cannot run it, the work checks itself
 */
record Growth(Workload work, Workload check, Market market, Entrant.Source entrants) implements Workload {
    @Override
    public String id() {
        return "growth." + work.id();
    }

    @Override
    public Unit unit() {
        return Unit.TIMES;
    }

    @Override
    public Schedule schedule() {
        return work.schedule();
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        Side few = side(entrant.product(), market.shortened());
        Side many = side(entrant.product(), market);
        return Optional.of(new Trial() {
            @Override
            public Sample run() throws Exception {
                return new Sample(many.time() / few.time(), Answer.NONE);
            }

            @Override
            public void finish() throws Exception {
                few.trial().finish();
                many.trial().finish();
            }
        });
    }

    private Side side(Product product, Market held) throws Exception {
        Optional<Trial> reference = check.prepare(ready(Product.DUCKDB, held));
        Optional<Answer> expected =
                reference.isPresent() ? Optional.of(reference.get().run().answer()) : Optional.empty();
        return new Side(work.prepare(ready(product, held)).orElseThrow(), expected);
    }

    private Entrant.Ready ready(Product product, Market held) {
        return switch (entrants.entrant(product, held)) {
            case Entrant.Ready ready -> ready;
            case Entrant.Broken broken ->
                throw new IllegalStateException(product.title() + " could not load the data: " + broken.cause());
        };
    }

    private record Side(Trial trial, Optional<Answer> expected) {
        double time() throws Exception {
            Trial.Sample sample = trial.run();
            Optional<String> difference = expected.flatMap(sample.answer()::differenceFrom);
            if (difference.isPresent()) {
                throw new IllegalStateException("its answer differs from DuckDB's: " + difference.get());
            }
            return sample.value();
        }
    }
}
