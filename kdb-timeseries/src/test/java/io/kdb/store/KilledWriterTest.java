package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.StoreException;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real process while it writes, and checks what it had acknowledged. */
class KilledWriterTest {
    @TempDir
    Path directory;

    @Test
    void acknowledgedCommitsSurviveAndTheRestAreWholeOrAbsent() throws Exception {
        for (int commits : new int[] {40, 150}) {
            long acknowledged = runAndKillAfter(commits);
            try (Store store = Store.open(directory, StoreOptions.defaults());
                    Snapshot snapshot = store.snapshot()) {
                assertThat(snapshot.commit()).isGreaterThanOrEqualTo(acknowledged);
                List<Long> expected = LongStream.rangeClosed(2, snapshot.commit())
                        .boxed()
                        .flatMap(commit -> Writer.rows(commit).stream())
                        .map(Ticks.Row::size)
                        .toList();
                assertThat(Ticks.read(snapshot.table("ticks")).stream()
                                .map(Ticks.Row::size)
                                .toList())
                        .isEqualTo(expected);
            }
        }
    }

    private long runAndKillAfter(int commits) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + System.getProperty("kdb.jvm.options"),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        directory.toString())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
            List<String> lines = output.lines().limit(commits).toList();
            assertThat(lines)
                    .as("the store itself prints nothing")
                    .hasSize(commits)
                    .allMatch(line -> line.matches("[0-9]+"));
            assertFails(
                    StoreException.Kind.IN_USE,
                    "process " + process.pid(),
                    () -> Store.open(directory, StoreOptions.defaults()));
            return Long.parseLong(lines.getLast());
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    /** Commits until it is killed, and prints each commit's number. Every seventh is staged. */
    static final class Writer {
        private Writer() {}

        static void main(String[] arguments) {
            StoreOptions options = StoreOptions.defaults()
                    .withTailRows(256)
                    .withCommitBytes(10_000)
                    .withCheckpointBytes(20_000);
            Store store = Store.open(Path.of(arguments[0]), options);
            while (!System.out.checkError()) {
                try (Transaction transaction = store.begin()) {
                    Table table = transaction.snapshot().table("ticks");
                    if (table == null) {
                        transaction.createTable(Ticks.schema("ticks"));
                    } else {
                        transaction.append(
                                table.id(),
                                Ticks.batch(rows(transaction.snapshot().commit() + 1)));
                    }
                    System.out.println(transaction.commit());
                }
            }
        }

        static List<Ticks.Row> rows(long commit) {
            return LongStream.range(0, commit % 7 == 0 ? 1500 : 20)
                    .mapToObj(i -> Ticks.row(i % 3 * Ticks.DAY + commit, "S" + commit % 50, commit))
                    .toList();
        }
    }
}
