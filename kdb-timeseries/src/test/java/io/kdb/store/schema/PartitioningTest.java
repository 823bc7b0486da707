package io.kdb.store.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PartitioningTest {
    @ParameterizedTest
    @CsvSource({
        "HOUR,  1969-12-31T23:59:59.999999999Z, 1969-12-31T23:00:00Z, 1970-01-01T00:00:00Z",
        "DAY,   2026-09-01T00:00:00Z,           2026-09-01T00:00:00Z, 2026-09-02T00:00:00Z",
        "WEEK,  2026-09-06T23:59:59Z,           2026-08-31T00:00:00Z, 2026-09-07T00:00:00Z",
        "WEEK,  1970-01-01T00:00:00Z,           1969-12-29T00:00:00Z, 1970-01-05T00:00:00Z",
        "MONTH, 2024-02-29T12:00:00Z,           2024-02-01T00:00:00Z, 2024-03-01T00:00:00Z",
        "YEAR,  1950-12-31T12:00:00Z,           1950-01-01T00:00:00Z, 1951-01-01T00:00:00Z"
    })
    void followsTheCalendar(Partitioning partitioning, Instant time, Instant floor, Instant next) {
        assertThat(partitioning.floor(nanos(time))).isEqualTo(nanos(floor));
        assertThat(partitioning.next(nanos(time))).isEqualTo(nanos(next));
    }

    @ParameterizedTest
    @EnumSource
    void saturatesAtBothEnds(Partitioning partitioning) {
        long second = partitioning.next(Long.MIN_VALUE);

        assertThat(partitioning.floor(second - 1)).isEqualTo(Long.MIN_VALUE);
        assertThat(partitioning.floor(second)).isEqualTo(second);
        assertThat(partitioning.next(partitioning.floor(Long.MAX_VALUE))).isEqualTo(Long.MAX_VALUE);
    }

    private static long nanos(Instant time) {
        return time.getEpochSecond() * 1_000_000_000 + time.getNano();
    }
}
