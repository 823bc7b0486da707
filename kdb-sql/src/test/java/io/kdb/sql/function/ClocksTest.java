package io.kdb.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.sql.time.Nanos;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Around changes of the clocks, times in the tail and in stored blocks read as {@code java.time} reads each alone. */
class ClocksTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final int ROWS = 2_000;

    @ParameterizedTest
    @CsvSource({
        "America/New_York, 2026-03-07",
        "America/New_York, 2026-10-31",
        "America/New_York, 2026-10-24",
        "America/St_Johns, 2006-10-28",
        "Australia/Lord_Howe, 2026-04-03",
        "Pacific/Apia, 2011-12-29",
        "Asia/Kathmandu, 1969-12-31"
    })
    void fieldsAndShiftsFollowTheZone(ZoneId zone, String firstDay) {
        try (Database database = Database.temporary(Settings.defaults());
                Session session = database.session()) {
            session.execute("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL) TIMESERIES(ts) PARTITION BY DAY");
            session.execute("CREATE TABLE u (ts TIMESTAMP, sym SYMBOL) TIMESERIES(ts) PARTITION BY YEAR");
            session.execute(
                    "INSERT INTO t SELECT '" + firstDay + "'::TIMESTAMP + n * INTERVAL '90 seconds', 'S' || n % 9 / 8"
                            + " FROM generate_series(1, " + ROWS + ") g(n)");
            session.execute("INSERT INTO u SELECT * FROM t");
            session.execute("SET TIME ZONE '" + zone + "'");
            check(session, "u", zone);
            session.execute("CHECKPOINT");
            check(session, "t", zone);
            check(session, "u", zone);
        }
    }

    private static void check(Session session, String table, ZoneId zone) {
        String query = """
                SELECT epoch_ns(ts), hour(ts), minute(ts), extract(day FROM ts) * 2, CAST(ts AS DATE) - DATE '1970-01-01',
                  length(to_char(hour(ts), 'FM99')), epoch_ns(to_timezone(ts, 'ZONE')), epoch_ns(to_utc(ts, 'ZONE')),
                  epoch_ns(ts AT TIME ZONE 'Europe/Berlin'),
                  epoch_ns(to_timezone(ts, CASE WHEN sym = 'S0' THEN 'ZONE' ELSE 'Europe/Berlin' END)), sym
                FROM %s WHERE hour(ts) <> 99""".replace("'ZONE'", "'" + zone + "'").formatted(table);
        int rows = 0;
        try (Result result = session.execute(query)) {
            for (; result.next(); rows++) {
                long time = result.getLong(0);
                LocalDateTime local = Nanos.toLocal(time, zone);
                LocalDateTime inBerlin = Nanos.toLocal(time, BERLIN);
                assertThat(IntStream.range(1, 10).mapToObj(result::getLong))
                        .as("%s in %s", local, table)
                        .isEqualTo(List.of(
                                (long) local.getHour(),
                                (long) local.getMinute(),
                                2L * local.getDayOfMonth(),
                                local.toLocalDate().toEpochDay(),
                                local.getHour() < 10 ? 1L : 2L,
                                Nanos.of(local, ZoneOffset.UTC),
                                Nanos.of(Nanos.toLocal(time, ZoneOffset.UTC), zone),
                                Nanos.of(inBerlin, zone),
                                Nanos.of(result.getString(10).equals("S0") ? local : inBerlin, ZoneOffset.UTC)));
            }
        }
        assertThat(rows).isEqualTo(ROWS);
    }
}
