package io.kdb.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Replays each target's inputs under {@code src/test/resources/fuzz}: its seeds, and what fuzzing has found. With
 * {@code -Dkdb.fuzzMinutes=N} each is fuzzed for so long instead, as a {@link Campaign}.
 */
class ParsersFuzzTest {
    private static final Duration LENGTH =
            Duration.ofSeconds(Math.round(60 * Double.parseDouble(System.getProperty("kdb.fuzzMinutes", "0"))));

    @Test
    void sql() throws Exception {
        check("sql", new SqlTarget());
    }

    @Test
    void lines() throws Exception {
        check("lines", new LinesTarget());
    }

    @Test
    void files() throws Exception {
        check("files", new FilesTarget());
    }

    @Test
    void parquet() throws Exception {
        check("parquet", new ParquetTarget());
    }

    @Test
    void postgres() throws Exception {
        check("postgres", new PostgresTarget());
    }

    @Test
    void storage() throws Exception {
        check("storage", new StorageTarget());
    }

    @Test
    void states() throws Exception {
        check("states", new StatesTarget());
    }

    private static void check(String name, Target target) throws IOException, InterruptedException {
        try (target) {
            if (LENGTH.isPositive()) {
                List<String> findings = new Campaign(name, target).run(LENGTH);
                assertThat(findings)
                        .withFailMessage(() -> String.join("\n", findings))
                        .isEmpty();
            } else {
                replaySeeds(name, target);
                replayFindings(name, target);
            }
        }
    }

    private static void replaySeeds(String name, Target target) {
        for (byte[] seed : Texts.inputs("seeds/" + name + ".txt")) {
            assertThatNoException().as(target.show(seed)).isThrownBy(() -> target.feed(seed));
        }
    }

    /** Each line of {@code found.txt} is a target's name, an input that was a finding, and words of its error now. */
    private static void replayFindings(String name, Target target) {
        for (List<String> found : Texts.records("found.txt", name)) {
            assertThatRuntimeException()
                    .as(found.getFirst())
                    .isThrownBy(() -> target.feed(Texts.unescape(found.getFirst())))
                    .withMessageContaining(found.getLast())
                    .satisfies(Refusals::requireClear);
        }
    }
}
