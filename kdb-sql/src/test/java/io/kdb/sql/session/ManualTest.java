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

/** Runs the {@code sql} blocks of each page of the manual, one after another on a new database, as one {@link SqlFile}. */
class ManualTest {
    private static final Path DOCS = Path.of("../docs");

    @TestFactory
    List<DynamicTest> pages(@TempDir Path scratch) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(DOCS)) {
            for (Path page : paths.filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                List<SqlFile.Step> steps = SqlFile.parse(examples(Files.readAllLines(page)));
                Path directory = scratch.resolve("db" + tests.size());
                if (!steps.isEmpty()) {
                    tests.add(DynamicTest.dynamicTest(DOCS.relativize(page).toString(), () -> run(steps, directory)));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private static void run(List<SqlFile.Step> steps, Path directory) {
        try (SqlFileRun run = new SqlFileRun(directory, SqlFileRun.Layout.TAIL)) {
            assertThat(String.join("\n", run.run(steps))).isEmpty();
        }
    }

    /** The page with all but its SQL blanked, so that a fault has the page's own line number. */
    private static List<String> examples(List<String> page) {
        List<String> lines = new ArrayList<>();
        boolean inExample = false;
        for (String line : page) {
            boolean isFence = line.startsWith("```");
            lines.add(inExample && !isFence ? line : "");
            inExample = isFence ? line.equals("```sql") : inExample;
        }
        return lines;
    }
}
