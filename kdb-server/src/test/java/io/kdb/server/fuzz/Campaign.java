package io.kdb.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.Jazzer;
import com.code_intelligence.jazzer.sanitizers.Constants;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A run of Jazzer on one target. It leaves {@code findings} and {@code log} in {@code target/fuzz/NAME}, and the corpus
 * there or under {@code -Dkdb.fuzzCorpus}; the next run goes on from that corpus. A hang or a crash ends the fuzzer's JVM,
 * and another takes over.
 */
final class Campaign {
    private static final int HANG_SECONDS = 45;
    private static final Path MEMORY = Path.of("/dev/shm");
    private static final long SCRATCH_BYTES = 2L << 30;
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(30);
    private static final Pattern PROGRESS = Pattern.compile("#(\\d+)\\s+\\w+\\s+cov: (\\d+).*");

    private final String name;
    private final Target target;
    private final Path folder;
    private final Path findings;
    private final Path corpus;
    private long inputs;
    private int firstEdges;
    private int edges;

    Campaign(String name, Target target) {
        this.name = name;
        this.target = target;
        folder = Path.of("target", "fuzz", name);
        findings = folder.resolve("findings");
        String corpora = System.getProperty("kdb.fuzzCorpus");
        corpus = corpora == null ? folder.resolve("corpus") : Path.of(corpora, name);
    }

    /** Returns a report of each distinct finding. */
    List<String> run(Duration length) throws IOException, InterruptedException {
        prepare();
        Path scratch = createScratch();
        Instant end = Instant.now().plus(length);
        try (Writer log = Files.newBufferedWriter(folder.resolve("log"))) {
            for (Duration left = length; left.toSeconds() > 0; left = Duration.between(Instant.now(), end)) {
                fuzz(command(left, scratch), log);
            }
        } finally {
            Folders.delete(scratch);
        }
        List<String> reports = reports();
        System.out.printf(
                "%s: %,d inputs, coverage from %,d to %,d edges, %d findings%n",
                name, inputs, firstEdges, edges, reports.size());
        if (edges == 0 && reports.isEmpty()) {
            throw new AssertionError("the fuzzer covered nothing; see " + folder.resolve("log"));
        }
        return reports;
    }

    private void prepare() throws IOException {
        Folders.delete(findings);
        Files.createDirectories(findings);
        Files.createDirectories(corpus);
        List<byte[]> seeds = new ArrayList<>(Texts.inputs("seeds/" + name + ".txt"));
        seeds.addAll(target.moreSeeds());
        for (byte[] seed : seeds) {
            Files.write(corpus.resolve("seed-%08x".formatted(Arrays.hashCode(seed))), seed);
        }
        Files.write(folder.resolve("dictionary"), dictionary());
    }

    /** The folder for the target's databases. It is in memory if that has room, since on a disk they mostly wait for syncs. */
    private Path createScratch() throws IOException {
        return Files.createTempDirectory(
                MEMORY.toFile().getUsableSpace() >= SCRATCH_BYTES ? MEMORY : folder, "kdb-fuzz-");
    }

    /** In the form that libFuzzer reads. It refuses an empty one, so each has the greatest int. */
    private List<String> dictionary() {
        List<String> words = new ArrayList<>(List.of("\\xff\\xff\\xff\\x7f"));
        Texts.records("dictionaries.txt", name).forEach(words::addAll);
        target.moreWords().forEach(word -> words.add(Texts.escape(word.getBytes(UTF_8))));
        return words.stream()
                .map(word -> '"' + word.replace("\"", "\\x22").replace("\\n", "\\x0a") + '"')
                .toList();
    }

    private void fuzz(List<String> command, Writer log) throws IOException, InterruptedException {
        int known = reports().size();
        long before = inputs;
        Process jazzer = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (BufferedReader output = jazzer.inputReader(UTF_8)) {
            Instant nextProgress = Instant.now();
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                log.append(line).append('\n').flush();
                Matcher progress = PROGRESS.matcher(line);
                if (progress.matches()) {
                    inputs = before + Long.parseLong(progress.group(1));
                    edges = Integer.parseInt(progress.group(2));
                    firstEdges = before == 0 && line.contains("INITED") ? edges : firstEdges;
                    if (Instant.now().isAfter(nextProgress)) {
                        System.out.println(name + ": " + line);
                        nextProgress = Instant.now().plus(PROGRESS_INTERVAL);
                    }
                }
            }
            if (jazzer.waitFor() != 0 && reports().size() == known && inputs == before) {
                throw new AssertionError("the fuzzer cannot start; see " + folder.resolve("log"));
            }
        } finally {
            jazzer.destroyForcibly();
        }
    }

    private List<String> command(Duration length, Path scratch) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + System.getProperty("kdb.jvm.options"),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=256m",
                "-XX:+EnableDynamicAgentLoading",
                "-XX:ErrorFile=" + findings.resolve("jvm-%p.txt"),
                "-Djava.io.tmpdir=" + scratch.toAbsolutePath(),
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                Jazzer.class.getName(),
                "--target_class=" + FuzzProcess.class.getName(),
                "--target_args=" + target.getClass().getName() + " " + findings,
                "--instrumentation_includes=io.kdb.**",
                "--instrumentation_excludes=" + getClass().getPackageName() + ".**",
                "--custom_hook_includes=io.kdb.**",
                // Tracing comparisons too makes loading a class many times as slow, to learn words that the
                // dictionaries have.
                "--trace=cov",
                // The sanitizers look for injections into other systems, and take KDB's own files and sockets for some.
                "--disabled_hooks=" + String.join(File.pathSeparator, Constants.SANITIZER_HOOK_NAMES),
                "--reproducer_path=" + scratch,
                "-artifact_prefix=" + findings + "/",
                "-dict=" + folder.resolve("dictionary"),
                "-max_len=" + target.inputBytes(),
                "-max_total_time=" + length.toSeconds(),
                // With so many edges, weighing the rare ones takes longer than running the inputs.
                "-entropic=0",
                "-timeout=" + HANG_SECONDS,
                "-report_slow_units=" + HANG_SECONDS,
                corpus.toString());
    }

    /** Jazzer's own files, for a hang or a crash, hold just the input. */
    private List<String> reports() throws IOException {
        List<String> reports = new ArrayList<>();
        for (Path file : Folders.files(findings)) {
            byte[] content = Files.readAllBytes(file);
            List<String> lines = file.toString().endsWith(".txt")
                    ? new String(content, UTF_8).lines().limit(3).toList()
                    : List.of("input: " + target.show(content));
            reports.add(file + "\n  " + String.join("\n  ", lines));
        }
        return reports;
    }
}
