package io.kdb.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;

class MarketTest {
    private final Market market = new Market(200_037);
    private final List<Trades> days = list(market.trades());

    @Test
    void hasExactlyTheRowsAskedFor() {
        assertThat(days).hasSize(100);
        assertThat(days.stream().mapToLong(Trades::count).sum()).isEqualTo(200_037);
        assertThat(list(market.quotes())).hasSize(10);
        assertThat(list(market.quotes()).stream().mapToLong(Quotes::count).sum())
                .isEqualTo(40_007);
    }

    @Test
    void givesTheSameRowsEveryTime() {
        Trades again = list(new Market(200_037).trades()).getLast();
        assertThat(again.micros()).isEqualTo(days.getLast().micros());
        assertThat(again.price()).isEqualTo(days.getLast().price());
    }

    @Test
    void timesRiseStrictlyWithinTheirDay() {
        for (int day = 0; day < days.size(); day++) {
            long[] micros = days.get(day).micros();
            assertThat(micros).isSorted().doesNotHaveDuplicates();
            assertThat(micros[0]).isGreaterThanOrEqualTo(Market.startMicros(day));
            assertThat(micros[micros.length - 1]).isLessThan(Market.startMicros(day + 1));
        }
    }

    @Test
    void tenSymbolsStopAfterTheFirstWeek() {
        assertThat(symbolsIn(days)).isEqualTo(500);
        assertThat(symbolsIn(days.subList(7, 100))).isEqualTo(490);
    }

    private static long symbolsIn(List<Trades> batches) {
        return batches.stream()
                .flatMapToInt(batch -> Arrays.stream(batch.symbol()))
                .distinct()
                .count();
    }

    private static <T> List<T> list(Iterable<T> batches) {
        return StreamSupport.stream(batches.spliterator(), false).toList();
    }
}
