package io.kdb.sql.window;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Aggregates of one frame, straight from their definitions. */
final class NaiveAggregates {
    private NaiveAggregates() {}

    static Double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return sorted.isEmpty() ? null : (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    static Object quantile(Stream<?> values, double fraction) {
        List<?> sorted = values.filter(Objects::nonNull).sorted().toList();
        return sorted.isEmpty() ? null : sorted.get((int) Math.ceil(fraction * sorted.size()) - 1);
    }

    static Double twap(List<Tick> frame) {
        List<Tick> ticks =
                priced(frame).sorted(Comparator.comparingLong(Tick::second)).toList();
        if (ticks.isEmpty()) {
            return null;
        }
        double sum = 0;
        for (int i = 1; i < ticks.size(); i++) {
            sum += ticks.get(i - 1).px()
                    * (ticks.get(i).second() - ticks.get(i - 1).second());
        }
        long span = ticks.getLast().second() - ticks.getFirst().second();
        return span == 0 ? mean(ticks, Tick::px) : sum / span;
    }

    static Double deviation(List<Tick> frame) {
        List<Tick> ticks = priced(frame).toList();
        return ticks.size() < 2 ? null : Math.sqrt(products(ticks, Tick::px, Tick::px) / (ticks.size() - 1));
    }

    static Double correlation(List<Tick> frame) {
        List<Tick> ticks = priced(frame).filter(tick -> tick.qty() != null).toList();
        double spread = products(ticks, Tick::px, Tick::px) * products(ticks, Tick::qty, Tick::qty);
        return spread == 0 ? null : products(ticks, Tick::px, Tick::qty) / Math.sqrt(spread);
    }

    private static Stream<Tick> priced(List<Tick> frame) {
        return frame.stream().filter(tick -> tick.px() != null);
    }

    private static double mean(List<Tick> ticks, ToDoubleFunction<Tick> value) {
        return ticks.stream().mapToDouble(value).sum() / ticks.size();
    }

    private static double products(List<Tick> ticks, ToDoubleFunction<Tick> x, ToDoubleFunction<Tick> y) {
        double meanX = mean(ticks, x);
        double meanY = mean(ticks, y);
        return ticks.stream()
                .mapToDouble(tick -> (x.applyAsDouble(tick) - meanX) * (y.applyAsDouble(tick) - meanY))
                .sum();
    }
}
