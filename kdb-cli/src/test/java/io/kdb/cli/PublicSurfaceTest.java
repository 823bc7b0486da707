package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds what programs may rely on to its record in {@code compatibility/}. Each line there is a promise: one that the
 * build no longer gives fails, and recording only ever adds lines. A list that breaks programs by growing, such as the
 * reserved words, is therefore one line.
 */
class PublicSurfaceTest {
    private static final Path RECORDS = Path.of("..", "compatibility");
    private static final String RECORD_COMMAND = "./mvnw -pl kdb-cli -am test -Dsurefire.failIfNoSpecifiedTests=false"
            + " -Dtest=PublicSurfaceTest -Dkdb.record=true";

    @TempDir
    private static Path lake;

    static Stream<Arguments> surfaces() {
        return Stream.of(
                surface("java-api.txt", JavaSurface::lines),
                surface("commands.txt", CommandSurface::lines),
                surface("http.txt", () -> HttpSurface.lines(lake)),
                surface("sql.txt", SqlSurface::language),
                surface("system-tables.txt", SqlSurface::systemTables));
    }

    @ParameterizedTest
    @MethodSource("surfaces")
    void isAsRecorded(String name, Callable<List<String>> surface) throws Exception {
        Path file = RECORDS.resolve(name);
        Set<String> present = new TreeSet<>(surface.call());
        Set<String> recorded = new TreeSet<>(Files.readAllLines(file));
        assertThat(without(recorded, present))
                .as("gone or changed since compatibility/%s promised them; see docs/compatibility.md", name)
                .isEmpty();
        if (Boolean.getBoolean("kdb.record")) {
            Files.writeString(file, String.join("\n", present) + "\n");
        } else {
            assertThat(without(present, recorded))
                    .as("new; to promise them for every later release, run%n    %s%n", RECORD_COMMAND)
                    .isEmpty();
        }
    }

    @Test
    void theRecordedStatementsAreParsedAndAreOfEveryKind() throws IOException {
        List<Statement> recorded = Files.readAllLines(RECORDS.resolve("statements.sql")).stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("--"))
                .map(line -> assertDoesNotThrow(() -> Parser.statement(line), line))
                .toList();
        assertThat(kindsOf(Statement.class))
                .filteredOn(kind -> recorded.stream().noneMatch(kind::isInstance))
                .as("new; add an example of each to compatibility/statements.sql")
                .isEmpty();
    }

    @Test
    void theJavaApiShowsOnlyItsOwnTypesAndThoseOfTheJdk() throws IOException, ClassNotFoundException {
        assertThat(JavaSurface.lines())
                .isNotEmpty()
                .filteredOn(line -> line.replaceAll("\\b(io\\.kdb\\.api|java)\\.[\\w.$]+", "")
                        .matches(".*\\w\\.\\w.*"))
                .isEmpty();
    }

    private static Arguments surface(String name, Callable<List<String>> lines) {
        return argumentSet(name, name, lines);
    }

    private static Stream<Class<?>> kindsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(PublicSurfaceTest::kindsOf)
                : Stream.of(type);
    }

    private static List<String> without(Set<String> lines, Set<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
    }
}
