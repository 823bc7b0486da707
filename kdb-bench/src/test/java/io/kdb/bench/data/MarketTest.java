package io.kdb.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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

    @Test
    void theShortMarketHasTheLastTenDaysAtTheSameRate() {
        Market shorter = new Market(200_000).shortened();
        List<Trades> batches = list(shorter.trades());

        assertThat(batches).hasSize(10).allMatch(batch -> batch.count() == 2_000);
        assertThat(batches.getFirst().micros()[0]).isBetween(Market.startMicros(90), Market.startMicros(91));
        assertThat(list(shorter.quotes())).hasSize(10).allMatch(batch -> batch.count() == 4_000);
    }

    @Test
    void theThinMarketSpreadsItsTradesOverManySymbols() {
        assertThat(symbolsIn(list(new Market(200_000, Market.Kind.THIN).trades())))
                .isBetween(48_000L, 50_000L);
    }

    @Test
    void theLateMarketHasTheSameTradesWithATenthOutOfOrder() {
        List<Trades> late = list(new Market(200_037, Market.Kind.LATE).trades());
        long newest = 0;
        int behind = 0;
        for (Trades batch : late) {
            for (long micros : batch.micros()) {
                behind += micros < newest ? 1 : 0;
                newest = Math.max(newest, micros);
            }
        }

        assertThat(behind).isBetween(19_000, 21_000);
        assertThat(sortedRows(late)).isEqualTo(sortedRows(days));
    }

    private static List<String> sortedRows(List<Trades> batches) {
        return batches.stream()
                .flatMap(batch -> IntStream.range(0, batch.count()).mapToObj(row -> TradeFile.line(batch, row)))
                .sorted()
                .toList();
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
