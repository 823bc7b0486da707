package io.kdb.cli.endurance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a server on Linux holds at one moment. */
record Sample(Map<Gauge, Long> values, Map<String, Long> heapBytesByClass) {
    static final String HEADING =
            Arrays.stream(Gauge.values()).map("%14s"::formatted).collect(joining());

    private static final Pattern CLASS_LINE = Pattern.compile("(?m)^ *\\d+: +\\d+ +(\\d+) +(\\S+)");

    /** The server needs these, so that the heap's own growth hides nothing. */
    static String[] jvmFlags(String heap) {
        return new String[] {"-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch", "-XX:NativeMemoryTracking=summary"};
    }

    static Sample of(long pid, Path database) throws IOException, InterruptedException {
        String classes = askJvm(pid, "GC.class_histogram");
        Path process = Path.of("/proc", Long.toString(pid));
        String status = Files.readString(process.resolve("status"));
        Map<Gauge, Long> values = new EnumMap<>(Gauge.class);
        for (Gauge gauge : Gauge.values()) {
            values.put(
                    gauge,
                    switch (gauge) {
                        case HEAP_KIB -> numberAfter("Total +\\d+ +", classes) >> 10;
                        case RESIDENT_KIB -> numberAfter("RssAnon:\\s+", status);
                        case OFF_HEAP_KIB -> numberAfter("Other \\(reserved=", askJvm(pid, "VM.native_memory"));
                        case MAPPINGS ->
                            (long) Files.readAllLines(process.resolve("maps")).size();
                        case THREADS -> numberAfter("Threads:\\s+", status);
                        case OPEN_FILES -> (long) process.resolve("fd").toFile().list().length;
                        case LOG_KIB -> bytesIn(database.resolve("log").toFile()) >> 10;
                        case DIRECTORY_KIB -> bytesIn(database.toFile()) >> 10;
                    });
        }
        return new Sample(
                values,
                CLASS_LINE
                        .matcher(classes)
                        .results()
                        .collect(toMap(line -> line.group(2), line -> Long.parseLong(line.group(1)), Long::sum)));
    }

    /** Where to look for a leak in the heap. */
    List<String> classesGrownMostSince(Sample earlier) {
        return heapBytesByClass.entrySet().stream()
                .map(now -> Map.entry(
                        now.getKey(), now.getValue() - earlier.heapBytesByClass.getOrDefault(now.getKey(), 0L)))
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(12)
                .map(grown -> "%s %+d".formatted(grown.getKey(), grown.getValue()))
                .toList();
    }

    @Override
    public String toString() {
        return values.values().stream().map("%14d"::formatted).collect(joining());
    }

    private static String askJvm(long pid, String command) throws IOException, InterruptedException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        Process process = new ProcessBuilder(jcmd.toString(), "-J-XX:TieredStopAtLevel=1", Long.toString(pid), command)
                .redirectErrorStream(true)
                .start();
        String answer = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(answer).isZero();
        return answer;
    }

    private static long numberAfter(String pattern, String text) {
        Matcher found = Pattern.compile(pattern + "(\\d+)").matcher(text);
        assertThat(found.find()).as("%s in %s", pattern, text).isTrue();
        return Long.parseLong(found.group(1));
    }

    /** A file that goes meanwhile counts as empty. */
    private static long bytesIn(File file) {
        File[] entries = file.listFiles();
        return entries == null
                ? file.length()
                : Arrays.stream(entries).mapToLong(Sample::bytesIn).sum();
    }
}
