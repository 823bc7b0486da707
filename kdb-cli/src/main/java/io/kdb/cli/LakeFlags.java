package io.kdb.cli;

import io.kdb.server.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags that have a server keep its tables in a lake. */
final class LakeFlags {
    @Option(
            names = "--lake",
            paramLabel = "DIR",
            defaultValue = "${env:KDB_LAKE}",
            description = "Keep tables and materialized views there as Parquet. Their TTLs wait for it (KDB_LAKE).")
    @Nullable
    Path directory;

    @Option(
            names = "--lake-tables",
            paramLabel = "NAME",
            split = ",",
            defaultValue = "${env:KDB_LAKE_TABLES}",
            description = "Which ones; all by default (KDB_LAKE_TABLES).")
    @Nullable
    List<String> tables;

    @Option(
            names = "--lake-name",
            paramLabel = "NAME",
            defaultValue = "${env:KDB_LAKE_NAME}",
            description = "This server's name in the lake; main by default. Each shard needs its own (KDB_LAKE_NAME).")
    @Nullable
    String name;

    @Option(
            names = "--lake-interval",
            paramLabel = "TIME",
            defaultValue = "${env:KDB_LAKE_INTERVAL}",
            converter = Quantities.Time.class,
            description = "The pause before a partition is written again; 1m by default (KDB_LAKE_INTERVAL).")
    @Nullable
    Duration interval;

    @Option(
            names = "--lake-times",
            paramLabel = "UNIT",
            defaultValue = "${env:KDB_LAKE_TIMES}",
            description = "micros, the default, refuses finer times; nanos keeps them, and truncate drops their last"
                    + " digits (KDB_LAKE_TIMES).")
    @Nullable
    String times;

    /** It has no form in the environment, since it is meant for one start. */
    @Option(
            names = "--lake-release",
            description = "Let the TTLs of the tables that this server does not export stop waiting for a lake.")
    boolean release;

    void applyTo(ServerOptions options, CommandLine command) {
        if (directory == null && Stream.of(tables, name, interval, times).anyMatch(Objects::nonNull)) {
            throw new ParameterException(
                    command, "--lake-tables, --lake-name, --lake-interval and --lake-times need --lake DIR");
        }
        Optional.ofNullable(directory).ifPresent(options::lake);
        Optional.ofNullable(tables).ifPresent(options::lakeTables);
        Optional.ofNullable(name).ifPresent(options::lakeName);
        Optional.ofNullable(interval).ifPresent(options::lakeInterval);
        Optional.ofNullable(times).ifPresent(options::lakeTimes);
        options.lakeRelease(release);
    }
}
