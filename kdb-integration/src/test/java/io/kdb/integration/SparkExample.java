package io.kdb.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Runs {@code examples/spark}, in a process that has Spark's libraries and none of KDB's. */
final class SparkExample {
    /** The query whose rows the example promises. */
    static final String CANDLES = """
            SELECT ts, symbol, first(price) AS open, max(price) AS high, min(price) AS low, last(price) AS close,
                   sum(size) AS volume
            FROM trades SAMPLE BY 1m""";

    private static final Path PROJECT = Path.of("../examples/spark").toAbsolutePath();
    private static final Duration HANG_GUARD = Duration.ofMinutes(10);

    private SparkExample() {}

    /** Has Spark read a lake's table, and returns the new folder of Parquet files with its candles. */
    static Path run(Path table, Path folder) throws IOException, InterruptedException {
        Path candles = folder.resolve("spark-candles");
        Path log = folder.resolve("spark.log");
        String libraries = Files.readString(PROJECT.resolve("target/classpath")).strip();
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx1g",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Dspark.local.dir=" + folder,
                        // The candles must not depend on the machine's zone.
                        "-Duser.timezone=Asia/Kathmandu",
                        "@" + PROJECT.resolve("jvm.options"),
                        "--class-path=" + PROJECT.resolve("target/classes") + File.pathSeparator + libraries,
                        "io.kdb.example.Candles",
                        table.toString(),
                        candles.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        Process spark = command.start();
        try {
            assertThat(spark.waitFor(HANG_GUARD) && spark.exitValue() == 0)
                    .withFailMessage("Spark failed:%n%s", Files.readString(log))
                    .isTrue();
        } finally {
            spark.destroyForcibly();
        }
        return candles;
    }
}
