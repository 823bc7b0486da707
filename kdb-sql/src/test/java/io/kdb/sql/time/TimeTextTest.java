package io.kdb.sql.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimeTextTest {
    @Test
    void timestampsReadBackAndAgreeWithJava() {
        LongStream edges = LongStream.of(Long.MIN_VALUE, -1, 0, Long.MAX_VALUE);
        for (long time : LongStream.concat(edges, new Random(5).longs(2_000)).toArray()) {
            String text = Timestamps.format(time);
            assertThat(Instant.parse(text)).isEqualTo(Nanos.toInstant(time));
            assertThat(Timestamps.parse(text, Zones.parse("Asia/Tokyo"))).isEqualTo(time);
        }
    }

    @Test
    void intervalsReadBack() {
        Random random = new Random(6);
        for (int i = 0; i < 2_000; i++) {
            Interval interval = new Interval(
                    random.nextInt(-30, 30), random.nextInt(-3, 3), random.nextLong() >> random.nextInt(1, 64));
            assertThat(Interval.parse(interval.toString())).isEqualTo(interval);
        }
    }

    @Test
    void theTimeBetweenTwoTimesLeadsFromOneToTheOther() {
        Random random = new Random(7);
        for (int i = 0; i < 2_000; i++) {
            long start = random.nextLong() >> random.nextInt(30);
            long end = random.nextLong() >> random.nextInt(30);
            Interval between = Interval.between(start, end);
            assertThat(between.addTo(start, ZoneOffset.UTC)).isEqualTo(end);
            assertThat(Integer.signum(between.days()) * Long.signum(between.nanos()))
                    .isNotNegative();
        }
    }
}
