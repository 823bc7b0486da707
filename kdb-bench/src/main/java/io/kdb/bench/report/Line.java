package io.kdb.bench.report;

import io.kdb.bench.engine.Product;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalDouble;

/** All engines' outcomes on one workload. */
public record Line(String id, Unit unit, Map<Product, Outcome> outcomes) {
    /** How many times better KDB is than the best peer. Empty after any failure: the best may be the one missing. */
    public OptionalDouble ratio() {
        Map<Product, Outcome.Measured> peers = measured();
        Outcome.Measured kdb = peers.remove(Product.KDB);
        if (kdb == null || !failures().isEmpty()) {
            return OptionalDouble.empty();
        }
        return peers.values().stream()
                .mapToDouble(peer -> unit.advantage(kdb, peer))
                .min();
    }

    public Map<Product, Outcome.Measured> measured() {
        return outcomesOf(Outcome.Measured.class);
    }

    public Map<Product, Outcome.Failed> failures() {
        return outcomesOf(Outcome.Failed.class);
    }

    private <T extends Outcome> Map<Product, T> outcomesOf(Class<T> kind) {
        Map<Product, T> found = new EnumMap<>(Product.class);
        outcomes.forEach((product, outcome) -> {
            if (kind.isInstance(outcome)) {
                found.put(product, kind.cast(outcome));
            }
        });
        return found;
    }
}
