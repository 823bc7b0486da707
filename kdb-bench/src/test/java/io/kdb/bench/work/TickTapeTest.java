package io.kdb.bench.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TickTapeTest {
    private static final TickTape TAPE = new TickTape("t", Instant.ofEpochSecond(1_767_225_609));

    @Test
    void aLaterSecondRepeatsTheTradesUnderItsOwnTimes() {
        List<String> first = lines(199_998, 200_000);
        assertThat(first.getFirst()).startsWith("t,symbol=").endsWith(" 1767225609999990");
        assertThat(lines(599_998, 600_000))
                .isEqualTo(first.stream()
                        .map(line -> line.replace(" 1767225609", " 1767225611"))
                        .toList());
    }

    @Test
    void aVolumeTellsHowManyTicksMadeIt() {
        long volume = volume(lines(0, 200_000)) + volume(lines(200_000, 200_123));
        assertThat(TAPE.ticksOf(0)).isZero();
        assertThat(TAPE.ticksOf(volume)).isEqualTo(200_123);
        assertThatIllegalStateException().isThrownBy(() -> TAPE.ticksOf(volume + 1));
    }

    private static List<String> lines(long from, long to) {
        return new String(TAPE.body(from, to), StandardCharsets.UTF_8).lines().toList();
    }

    private static long volume(List<String> lines) {
        return lines.stream()
                .mapToLong(line -> Long.parseLong(line.substring(line.indexOf("size=") + 5, line.lastIndexOf('i'))))
                .sum();
    }
}
