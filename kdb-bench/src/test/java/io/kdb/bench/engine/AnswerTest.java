package io.kdb.bench.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerTest {
    @Test
    void doublesMayDifferByRoundingOnly() {
        assertThat(row(0.1 + 0.2).differenceFrom(row(0.3))).isEmpty();
        assertThat(row(1_000_000.01).differenceFrom(row(1_000_000.0))).isPresent();
        assertThat(row(Double.NaN).differenceFrom(row(1.0))).isPresent();
        assertThat(row(Double.POSITIVE_INFINITY).differenceFrom(row(1.0))).isPresent();
    }

    @Test
    void everythingElseMustBeEqual() {
        assertThat(row(10_000_000_001L).differenceFrom(row(10_000_000_000L)))
                .hasValue("row 1 is [10000000001] against [10000000000]");
        assertThat(row("a", null).differenceFrom(row("a", 0L))).isPresent();
        assertThat(row("a").differenceFrom(row("a", "b"))).isPresent();
        assertThat(Answer.NONE.differenceFrom(row("a"))).hasValue("0 rows against 1");
    }

    @Test
    void orderCountsUnlessSorted() {
        var up = new Answer(List.of(List.of(1L), List.of(2L)));
        var down = new Answer(up.rows().reversed());
        assertThat(up.differenceFrom(down)).isPresent();
        assertThat(up.sorted().differenceFrom(down.sorted())).isEmpty();
    }

    private static Answer row(Object... values) {
        return new Answer(List.of(Arrays.asList(values)));
    }
}
