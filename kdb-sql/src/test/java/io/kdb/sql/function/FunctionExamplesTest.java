package io.kdb.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.time.Zones;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the lines {@code expression => value} and {@code expression => error: words} of the example files. */
class FunctionExamplesTest {
    private static final String ZONE = "zone ";
    private static final String ERROR = "error: ";

    @TestFactory
    List<DynamicTest> examples() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String file : List.of("numbers", "logic", "text", "time")) {
            try (InputStream in = getClass().getResourceAsStream(file + ".txt")) {
                addTests(new String(in.readAllBytes(), StandardCharsets.UTF_8), tests);
            }
        }
        return tests;
    }

    private static void addTests(String lines, List<DynamicTest> tests) {
        ZoneId current = ZoneOffset.UTC;
        for (String line : lines.lines().toList()) {
            if (line.startsWith(ZONE)) {
                current = Zones.parse(line.substring(ZONE.length()));
            } else if (!line.isBlank() && !line.startsWith("--")) {
                ZoneId zone = current;
                String[] sides = line.split(" => ", 2);
                tests.add(DynamicTest.dynamicTest(line, () -> check(sides[0], sides[1], zone)));
            }
        }
    }

    private static void check(String sql, String expected, ZoneId zone) {
        for (Function<Example, String> way :
                List.<Function<Example, String>>of(Example::onConstants, Example::onArrays)) {
            if (expected.startsWith(ERROR)) {
                assertThatThrownBy(() -> way.apply(new Example(sql, zone)), "%s", sql)
                        .as("%s", sql)
                        .isInstanceOf(SqlException.class)
                        .hasMessageContaining(expected.substring(ERROR.length()));
            } else {
                assertThat(way.apply(new Example(sql, zone))).as("%s", sql).isEqualTo(expected.replaceAll("^'|'$", ""));
            }
        }
    }
}
