package io.kdb.sql.simulation;

import io.kdb.sql.simulation.SimulatedDisk.Call;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.BiPredicate;

/** Picks the call at which a fault strikes. Each fuse counts only one sort, or the many calls on segments would get them all. */
final class Fuse {
    private final BiPredicate<Call, Path> counts;
    private int left;

    private Fuse(BiPredicate<Call, Path> counts, int left) {
        this.counts = counts;
        this.left = left;
    }

    static Fuse never() {
        return new Fuse((_, _) -> false, 0);
    }

    static Fuse random(Random random) {
        return switch (random.nextInt(9)) {
            // This one mostly burns down during recovery.
            case 0, 1 -> new Fuse((_, _) -> true, random.nextInt(12));
            case 2, 3 -> new Fuse((_, path) -> isOfLog(path), random.nextInt(60));
            case 4 ->
                new Fuse((_, path) -> !isOfLog(path) && !path.toString().contains("/segments"), random.nextInt(30));
            case 5 -> new Fuse((call, _) -> call == Call.DELETE || call == Call.RENAME, random.nextInt(20));
            // Only the names of files have dots.
            case 6 ->
                new Fuse((call, path) -> call == Call.SYNC && !path.toString().contains("."), random.nextInt(12));
            default -> new Fuse((_, _) -> true, random.nextInt(400));
        };
    }

    static boolean isOfLog(Path path) {
        return path.toString().contains("/log");
    }

    boolean endsAt(Call call, Path path) {
        return counts.test(call, path) && left-- == 0;
    }
}
