package io.kdb.cli.endurance;

import io.kdb.cli.ServerProcess;
import java.util.List;
import java.util.Map;

/** Reads in a server's log what its store did in the background. */
final class StoreLog {
    /** The JVM flag that makes it say so. */
    static final String FLAG = "-Dorg.slf4j.simpleLogger.log.io.kdb.store=debug";

    static final Map<String, String> EVENTS = Map.of(
            "seals", "Sealed ",
            "compactions", "Compacted ",
            "checkpoints", "Wrote a checkpoint",
            "segments written past the log", "straight to a segment");

    private StoreLog() {}

    static void count(ServerProcess server, Tally tally) {
        List<String> lines = server.log();
        EVENTS.forEach((event, words) -> tally.count(
                event, lines.stream().filter(line -> line.contains(words)).count()));
    }

    /** All that is not for debugging. */
    static List<String> complaintsOf(ServerProcess server) {
        return server.log().stream().filter(line -> !line.startsWith("DEBUG")).toList();
    }
}
