package io.kdb.sql.view.carry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TrailsTest {
    private static final long MAX_BYTES = 100_000;

    @Test
    void idlePartitionsGoFirstAndAreThenReadFromTheirStart() {
        Trails trails = new Trails(1, 0, MAX_BYTES);
        for (long time = 1; time <= 10_000; time++) {
            Trail trail = trails.of(key(time));
            trail.confirm(time);
            trail.advance(time, null);
            trail.confirm(time + 1);
            trails.confirm(new Stretch(time == 1 ? Long.MIN_VALUE : time, time, Keys.ALL));
            trails.trim();
            assertThat(trails.bytes()).isLessThanOrEqualTo(MAX_BYTES);
        }
        assertThat(trails.of(key(10_000)).until()).isEqualTo(10_001);
        assertThat(trails.of(key(5)).isAtStart()).isTrue();
        assertThat(trails.of(key(5)).until()).isLessThanOrEqualTo(5);
    }

    private static Key key(long value) {
        return new Key(List.of(value));
    }
}
