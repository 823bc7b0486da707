package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DemoCommandTest {
    @Test
    void printsPlainCandlesToAPipe() {
        Run run = Run.of("demo", "--seconds", "1");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out())
                .contains("CREATE MATERIALIZED VIEW candles_1s", "tick to candle: p50")
                .containsPattern("console: http://127.0.0.1:\\d+/#live")
                .contains("Every candle read held the trade just written")
                .doesNotContain("\033");
    }
}
