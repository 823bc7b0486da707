package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.Product;
import java.util.List;

/** Suites that share their engines: the products are loaded with the market before the first, and closed after the last. */
public record Run(Market market, List<Product> products, List<Suite> suites) {
    /** Keeps what is named by an id or by a suite's name, which may be nothing. */
    public Run only(List<String> names) {
        return new Run(
                market,
                products,
                suites.stream()
                        .map(suite -> suite.only(names))
                        .filter(suite -> !suite.workloads().isEmpty())
                        .toList());
    }
}
