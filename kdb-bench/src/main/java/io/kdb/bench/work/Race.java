package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Product;
import io.kdb.bench.report.Line;
import io.kdb.bench.report.Outcome;
import io.kdb.bench.report.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs one workload on all engines. They take turns, so that a busy moment on the machine hits them alike, and their
 * answers are compared in every round. An engine that fails or disagrees drops out and gets no figure. A slow peer
 * that is far behind the other peer cannot change the ratio, so it sits out the later rounds of repeatable work.
 */
public final class Race {
    private static final double FAR_BEHIND = 2;

    private Race() {}

    public static Line run(Workload workload, Schedule schedule, List<Entrant> entrants) {
        List<Lane> lanes =
                entrants.stream().map(entrant -> new Lane(workload, entrant)).toList();
        lanes.forEach(lane -> schedule.warmUp().run(() -> lane.attempt(Trial::run)));
        List<Lane> order = new ArrayList<>(lanes);
        schedule.rounds().run(() -> {
            for (Lane lane : order) {
                if (!schedule.repeatable() || !isOutrun(lane, lanes, workload.unit())) {
                    lane.attempt(trial -> lane.samples.add(trial.run()));
                }
            }
            compare(lanes.stream().filter(Lane::isRunning).toList());
            // The two servers share the client's code, which the one that goes first brings into the processor's cache.
            if (schedule.repeatable() && order.size() > 2) {
                Collections.swap(order, 0, 1);
            }
        });
        Map<Product, Outcome> outcomes = new EnumMap<>(Product.class);
        lanes.forEach(lane -> outcomes.put(lane.product, lane.finish()));
        return new Line(workload.id(), workload.unit(), outcomes);
    }

    /** A load is always slow. */
    private static boolean isOutrun(Lane lane, List<Lane> lanes, Unit unit) {
        if (!(lane.peerFigures() instanceof Outcome.Measured own)
                || (unit != Unit.ROWS_PER_SECOND && own.median() <= Schedule.SLOW_MILLIS)) {
            return false;
        }
        return lanes.stream()
                .anyMatch(other -> other.peerFigures() instanceof Outcome.Measured rival
                        && unit.advantage(rival, own) > FAR_BEHIND);
    }

    /** The first peer is the reference, so that KDB is never the judge of its own answer. */
    private static void compare(List<Lane> running) {
        running.stream().filter(lane -> lane.product != Product.KDB).findFirst().ifPresent(reference -> {
            for (Lane lane : running) {
                lane.lastAnswer()
                        .differenceFrom(reference.lastAnswer())
                        .ifPresent(difference -> lane.fail(
                                "its answer differs from " + reference.product.title() + "'s: " + difference));
            }
        });
    }

    private interface Step {
        void apply(Trial trial) throws Exception;
    }

    /** One engine's part in the race. */
    private static final class Lane {
        private final Product product;
        private final List<Trial.Sample> samples = new ArrayList<>();
        private @Nullable Trial trial;
        private Outcome.@Nullable Failed failure;

        Lane(Workload workload, Entrant entrant) {
            product = entrant.product();
            try {
                switch (entrant) {
                    case Entrant.Ready ready -> trial = workload.prepare(ready).orElse(null);
                    case Entrant.Broken broken -> fail("could not load the data: " + broken.cause());
                }
            } catch (Exception | Error e) {
                fail(e.toString());
            }
        }

        boolean isRunning() {
            return trial != null && failure == null;
        }

        /** The figures so far, if this is a running peer that has any. */
        Outcome.@Nullable Measured peerFigures() {
            return product == Product.KDB || trial == null || failure != null || samples.isEmpty()
                    ? null
                    : trial.summarize(samples);
        }

        Answer lastAnswer() {
            return samples.getLast().answer();
        }

        void attempt(Step step) {
            if (failure == null) {
                apply(step);
            }
        }

        /** Catches errors too: an engine in this process that runs out of memory or stack fails this workload only. */
        private void apply(Step step) {
            try {
                if (trial != null) {
                    step.apply(trial);
                }
            } catch (Exception | Error e) {
                fail(e.toString());
            }
        }

        void fail(String reason) {
            if (failure == null) {
                failure = new Outcome.Failed(reason);
            }
        }

        Outcome finish() {
            apply(Trial::finish);
            if (failure != null) {
                return failure;
            }
            if (trial == null) {
                return new Outcome.Unable();
            }
            return trial.summarize(samples);
        }
    }
}
