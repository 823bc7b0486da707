package io.kdb.sql.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.error.SqlException;
import io.kdb.store.column.DataType;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cells of the usual forms are read in a quicker way, which must agree with the full one and refuse the same cells. */
class UsualCellsTest extends Loader {
    @Test
    void aTimeMeansTheSameAfterAnyOtherOfItsMinute() {
        zone = ZoneId.of("Asia/Kathmandu");
        List<String> times = new ArrayList<>();
        List<Object> alone = new ArrayList<>();
        for (String seconds : "00 59 07.5 07,25 15.000001 15.12345678 59.999999999".split(" ")) {
            for (String suffix : List.of("", "Z", "+05:45", "-05:45", " PM", " EST", " GMT+05:30")) {
                String time = "1969-12-31 09:30:" + seconds + suffix;
                times.add(time);
                alone.add(read(List.of(time)).getFirst());
            }
        }
        List<String> pairs = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        for (int first = 0; first < times.size(); first++) {
            for (int second = 0; second < times.size(); second++) {
                pairs.addAll(List.of(times.get(first), times.get(second)));
                expected.addAll(List.of(alone.get(first), alone.get(second)));
            }
        }
        assertThat(alone).contains(Instant.parse("1969-12-31T15:15:15.12345678Z"));
        assertThat(read(pairs)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"60Z", "5Z", "1xZ", "15.Z", "15.1234567890Z", "15.5Y", "15ZZ", "150Z"})
    void aBadTimeIsRefusedAfterAGoodOneOfItsMinute(String seconds) {
        assertThatThrownBy(() -> read(List.of("2026-09-10T09:30:15.5Z", "2026-09-10T09:30:" + seconds)))
                .isInstanceOf(SqlException.class)
                .hasMessageContaining("line 3");
    }

    @Test
    void theLastMinuteOfTheRangeEndsWithIt() {
        assertThatThrownBy(() -> read(List.of("2262-04-11T23:47:16Z", "2262-04-11T23:47:17Z")))
                .hasMessageContaining("outside the range");
    }

    @Test
    void integersOfEveryLengthLieAmongOtherForms() {
        types = Map.of("n", DataType.LONG);
        load("a;n\n"
                + String.join("\n", "x;0,x;7,x;,x;12345678,x;123456789,x;-5,x;007,x;\" 8\",x;1e3,x;90".split(",")));
        assertThat(target.column(1)).hasToString("[0, 7, null, 12345678, 123456789, -5, 7, 8, 1000, 90]");
    }

    private List<Object> read(List<String> times) {
        target.startOver();
        types = Map.of("ts", DataType.TIMESTAMP);
        load("ts;n\n" + String.join(";1\n", times) + ";1\n");
        return target.column(0);
    }
}
