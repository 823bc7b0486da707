package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every {@link SqlFile} under {@code src/test/resources/sql}, once for each {@link SqlFileRun.Layout}. To run one
 * file or folder: {@code -Dtest=SqlFilesTest -Dsql=select/where.sql}.
 */
class SqlFilesTest {
    private static final Path ROOT = Path.of("src/test/resources/sql");

    @TestFactory
    List<DynamicTest> files(@TempDir Path scratch) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(ROOT.resolve(System.getProperty("sql", "")))) {
            for (Path file : paths.filter(path -> path.toString().endsWith(".sql"))
                    .sorted()
                    .toList()) {
                Path directory = scratch.resolve("db" + tests.size());
                tests.add(DynamicTest.dynamicTest(
                        ROOT.relativize(file).toString(), file.toUri(), () -> run(file, directory)));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private static void run(Path file, Path directory) throws IOException {
        List<SqlFile.Step> steps = SqlFile.parse(Files.readAllLines(file));
        for (SqlFileRun.Layout layout : SqlFileRun.Layout.values()) {
            try (SqlFileRun run = new SqlFileRun(directory.resolve(layout.name()), layout)) {
                List<String> faults = run.run(steps);
                if (!faults.isEmpty()) {
                    throw new AssertionError(file + " with rows in " + layout + "\n  " + String.join("\n  ", faults));
                }
            }
        }
    }
}
