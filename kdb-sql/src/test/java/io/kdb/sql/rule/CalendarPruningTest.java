package io.kdb.sql.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.view.ViewDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A condition on a function of the time skips no row that passes it, however a zone's clocks are changed. */
class CalendarPruningTest {
    private static final List<String> STEPS = List.of(
            "CAST(CAST(%s AS date) AS timestamp)",
            "date_trunc('day', %s)",
            "date_trunc('hour', %s)",
            "(%s + INTERVAL '1 day')",
            "(%s - INTERVAL '1 month 2 days 3 hours')",
            "(%s + INTERVAL '3 months')",
            "(%s - INTERVAL '90 minutes')",
            "(%s AT TIME ZONE 'America/St_Johns')");
    private static final List<String> ENDS =
            List.of("%s", "%s", "CAST(%s AS date)", "extract(epoch FROM %s)", "year(%s)");
    private static final List<String> TESTS = List.of("= %s", "< %s", "<= %s", "> %s", ">= %s", "IN (%1$s, %1$s)");

    @ParameterizedTest
    @CsvSource({
        "UTC, 1969-12-29",
        "America/St_Johns, 2010-11-04", // set back across midnight
        "America/Havana, 2026-10-29", // midnight comes twice
        "America/Sao_Paulo, 2018-11-01", // midnight never comes
        "Pacific/Apia, 2011-12-27" // a whole day never comes
    })
    void findsTheRowsThatAFullScanDoes(String zone, String start, @TempDir Path directory) {
        Random random = new Random(zone.hashCode());
        try (ViewDatabase database = ViewDatabase.tiny(directory, false)) {
            database.run("CREATE TABLE t (ts TIMESTAMP) TIMESERIES(ts)");
            String time = "(TIMESTAMP '" + start + "T00:00Z' + %s * INTERVAL '30 minutes')";
            database.run("INSERT INTO t SELECT " + time.formatted("n") + " FROM generate_series(0, 300) AS g(n)");
            database.run("SET TIME ZONE '" + zone + "'");
            for (int round = 0; round < 300; round++) {
                String function = "%s";
                for (int depth = random.nextInt(3); depth > 0; depth--) {
                    function = any(STEPS, random).formatted(function);
                }
                function = any(ENDS, random).formatted(function);
                String bound = function.formatted(time.formatted(120 + random.nextInt(60)));
                String condition =
                        function.formatted("ts") + " " + any(TESTS, random).formatted(bound);
                assertThat(database.rows("SELECT count(*) FROM t WHERE " + condition))
                        .as(condition)
                        .isEqualTo(database.rows("SELECT count(CASE WHEN " + condition + " THEN 1 END) FROM t"));
            }
        }
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
