package io.kdb.sql.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.syntax.Span.Unit;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BucketsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            1, HOUR,   UTC,               1969-12-31T23:59:59Z, 1969-12-31T23:00Z, 1970-01-01T00:00Z
            1, WEEK,   UTC,               1970-01-01T00:00Z,    1969-12-29T00:00Z, 1970-01-05T00:00Z
            3, MONTH,  UTC,               1969-11-15T00:00Z,    1969-10-01T00:00Z, 1970-01-01T00:00Z
            1, DAY,    America/New_York,  2026-03-08T12:00Z,    2026-03-08T05:00Z, 2026-03-09T04:00Z
            1, DAY,    America/New_York,  2026-11-01T12:00Z,    2026-11-01T04:00Z, 2026-11-02T05:00Z
            1, HOUR,   America/New_York,  2026-11-01T05:30Z,    2026-11-01T05:00Z, 2026-11-01T06:00Z
            1, HOUR,   America/New_York,  2026-11-01T06:30Z,    2026-11-01T06:00Z, 2026-11-01T07:00Z
            4, HOUR,   America/New_York,  2026-11-01T06:30Z,    2026-11-01T04:00Z, 2026-11-01T09:00Z
            2, HOUR,   America/New_York,  2026-03-08T07:30Z,    2026-03-08T07:00Z, 2026-03-08T08:00Z
            1, DAY,    America/Sao_Paulo, 2018-11-04T12:00Z,    2018-11-04T03:00Z, 2018-11-05T02:00Z
            1, DAY,    America/Havana,    2025-11-02T05:30Z,    2025-11-02T04:00Z, 2025-11-03T05:00Z
            1, HOUR,   Asia/Kathmandu,    2026-09-10T06:00Z,    2026-09-10T05:15Z, 2026-09-10T06:15Z
            1, MONTH,  Europe/Berlin,     2026-03-15T00:00Z,    2026-02-28T23:00Z, 2026-03-31T22:00Z
            """)
    void followTheLocalClock(int count, Unit unit, String zone, String time, String start, String next) {
        Buckets buckets = Calendars.of(count, unit, DayOfWeek.MONDAY, Zones.parse(zone), 0);
        assertThat(buckets.floor(at(time))).isEqualTo(at(start));
        assertThat(buckets.next(at(time))).isEqualTo(at(next));
    }

    @Test
    void takeAWeekStartAnOffsetOrAnOrigin() {
        long time = at("2026-09-10T08:00");
        assertThat(Calendars.of(1, Unit.WEEK, DayOfWeek.SUNDAY, ZoneOffset.UTC, 0)
                        .floor(time))
                .isEqualTo(at("2026-09-06"));
        assertThat(Calendars.of(1, Unit.DAY, DayOfWeek.MONDAY, ZoneOffset.UTC, Calendars.parseOffset("09:30"))
                        .floor(time))
                .isEqualTo(at("2026-09-09T09:30"));
        assertThat(Calendars.from(at("2026-01-31"), 1, Unit.MONTH, ZoneOffset.UTC)
                        .next(time))
                .isEqualTo(at("2026-09-30"));
        assertThatThrownBy(() -> Calendars.utc(0, Unit.DAY)).hasMessageContaining("more than zero");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"UTC", "America/New_York", "America/Havana", "Australia/Lord_Howe", "Pacific/Apia", "+05:45"})
    void divideAllTimeWithoutGapOrOverlap(String name) {
        ZoneId zone = Zones.parse(name);
        Random random = new Random(4);
        for (int i = 0; i < 3_000; i++) {
            Unit unit = Unit.values()[random.nextInt(Unit.MINUTE.ordinal(), Unit.values().length)];
            long offset = random.nextInt(-4, 5) * 45L * Nanos.MINUTE;
            Buckets buckets = Calendars.of(
                    random.nextBoolean() ? 1 : random.nextInt(1, 50), unit, DayOfWeek.MONDAY, zone, offset);
            long change = Zones.steadyAround(random.nextLong(at("2008"), at("2014")), zone)
                    .from();
            long centre = i % 10 == 0 ? Long.MAX_VALUE : i % 10 == 1 ? Long.MIN_VALUE : change;
            long time = Nanos.saturatedAdd(centre, random.nextLong(-3 * Nanos.HOUR, 3 * Nanos.HOUR));
            long start = buckets.floor(time);
            long next = buckets.next(time);
            String place = buckets + " at " + Timestamps.format(time);
            assertThat(time).as(place).isBetween(start, next == Long.MAX_VALUE ? next : next - 1);
            assertThat(buckets.floor(start)).as(place).isEqualTo(start);
            assertThat(buckets.next(start)).as(place).isEqualTo(next);
            assertThat(buckets.floor(next - 1)).as(place).isEqualTo(start);
            assertThat(buckets.floor(next)).as(place).isEqualTo(next == Long.MAX_VALUE ? start : next);
        }
    }

    private static long at(String time) {
        return Timestamps.parse(time, ZoneOffset.UTC);
    }
}
