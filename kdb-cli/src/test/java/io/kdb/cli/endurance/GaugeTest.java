package io.kdb.cli.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GaugeTest {
    @Test
    void aLevelSeriesIsFlatWhateverItsTeethAndSpikes() {
        assertThat(Gauge.OPEN_FILES.grows(series(_ -> 100))).isFalse();
        assertThat(Gauge.OPEN_FILES.grows(series(i -> 100 + 40 * (i % 7)))).isFalse();
        assertThat(Gauge.OPEN_FILES.grows(series(i -> i > 140 ? 900 : 100))).isFalse();
        assertThat(Gauge.OPEN_FILES.grows(series(i -> 500 - i))).isFalse();
    }

    @Test
    void aSlowLeakGrowsEvenUnderLargerTeeth() {
        assertThat(Gauge.OPEN_FILES.grows(series(i -> 100 + i / 8))).isTrue();
        assertThat(Gauge.OPEN_FILES.grows(series(i -> 100 + i / 8 + 40 * (i % 7))))
                .isTrue();
    }

    @Test
    void aLeakThatStartsLateOrComesInStepsGrows() {
        assertThat(Gauge.OPEN_FILES.grows(series(i -> Math.max(100, i)))).isTrue();
        assertThat(Gauge.OPEN_FILES.grows(series(i -> 100 + 20 * (i / 60)))).isTrue();
    }

    private static List<Long> series(LongUnaryOperator sample) {
        return LongStream.range(0, 150).map(sample).boxed().toList();
    }
}
