package io.kdb.sql.aggregate;

import io.kdb.store.column.DataType;
import java.util.List;

/** Spread and correlation. Those of two columns skip a row in which either is NULL. */
final class Statistics {
    private static final Aggregation SAMPLE =
            moments("covar_samp", (count, _, _, xy) -> count < 2 ? null : xy / (count - 1));
    private static final Aggregation POPULATION = moments("covar_pop", (count, _, _, xy) -> xy / count);
    private static final Aggregation VARIANCE = renamed("var_samp", SAMPLE);
    private static final Aggregation POPULATION_VARIANCE = renamed("var_pop", POPULATION);
    private static final Aggregation CORRELATION =
            moments("corr", (_, xx, yy, xy) -> xx == 0 || yy == 0 ? null : Math.clamp(xy / root(xx, yy), -1.0, 1.0));

    static final List<AggregateFunction> ALL = List.of(
            variance("variance", "The same as var_samp.", VARIANCE),
            variance("var_samp", "The variance of a sample; NULL for one value.", VARIANCE),
            variance("var_pop", "The variance of a population.", POPULATION_VARIANCE),
            deviation("stddev", "The same as stddev_samp.", VARIANCE),
            deviation("stddev_samp", "The standard deviation of a sample; NULL for one value.", VARIANCE),
            deviation("stddev_pop", "The standard deviation of a population.", POPULATION_VARIANCE),
            paired("covar", "The same as covar_samp.", SAMPLE),
            paired("covar_samp", "The covariance of a sample; NULL for one pair.", SAMPLE),
            paired("covar_pop", "The covariance of a population.", POPULATION),
            paired("corr", "Pearson's correlation; NULL if x or y does not vary.", CORRELATION));

    private Statistics() {}

    /** The root of a product. Taking one root gives exactly 1 for a column with itself, but may leave the range. */
    private static double root(double xx, double yy) {
        double product = xx * yy;
        return product == 0 || Double.isInfinite(product) ? Math.sqrt(xx) * Math.sqrt(yy) : Math.sqrt(product);
    }

    private static Aggregation moments(String name, Moments.Statistic statistic) {
        return new Aggregation(
                name,
                DataType.DOUBLE,
                Moments.STATE,
                () -> new Moments(statistic),
                () -> new SlidingMoments(statistic));
    }

    private static Aggregation renamed(String name, Aggregation aggregation) {
        return new Aggregation(
                name, aggregation.type(), aggregation.stateTypes(), aggregation.accumulators(), aggregation.sliding());
    }

    private static AggregateFunction variance(String name, String help, Aggregation aggregation) {
        return new AggregateFunction(
                name,
                "number",
                help,
                false,
                at -> at.aggregate(aggregation, at.taking(1).real(0)));
    }

    private static AggregateFunction deviation(String name, String help, Aggregation variance) {
        return new AggregateFunction(
                name,
                "number",
                help,
                false,
                at -> at.call("sqrt", at.aggregate(variance, at.taking(1).real(0))));
    }

    private static AggregateFunction paired(String name, String help, Aggregation aggregation) {
        return new AggregateFunction(
                name,
                "x, y",
                help,
                false,
                at -> at.aggregate(aggregation, at.taking(2).real(0), at.real(1)));
    }
}
