package io.kdb.cli.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CandleChartTest {
    @Test
    void aSmallPriceThatDoesNotMoveKeepsItsDigits() {
        Candle still = new Candle(Instant.EPOCH, "A", 0.00025, 0.00025, 0.00025, 0.00025, 0.5);
        assertThat(CandleChart.draw(List.of(still), 3))
                .map(line -> line.replaceAll("\033\\[\\d+m", "").substring(1))
                .containsExactly(" ┤ 0.00026", " ◂ 0.00025", " ┤ 0.00024", " │ volume");
    }

    @Test
    void drawsWicksBodiesAndVolumes() {
        List<Candle> candles = List.of(
                new Candle(Instant.EPOCH, "A", 11.5, 16, 10, 14.5, 700),
                new Candle(Instant.EPOCH, "A", 13.5, 14.5, 11.5, 12.5, 100));
        assertThat(CandleChart.draw(candles, 3))
                .map(line -> line.replaceAll("\033\\[\\d+m", ""))
                .containsExactly("╽╷ ┤ 15.00", "┃┃ ◂ 12.50", "╿╵ ┤ 11.00", "█▂ │ volume");
    }
}
