package io.kdb.store;

import io.kdb.store.io.Disk;
import io.kdb.store.schema.TableLimits;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.Consumer;

/**
 * How a store meets the world, and its thresholds.
 *
 * @param clock for ages and intervals, so it should not jump as the time of day may
 * @param background whether threads seal, compact, checkpoint and encode. Without them nothing happens but on a caller's
 *     thread, and upkeep is left to {@link Store#doWork}.
 * @param tailRows the size at which a partition's tail is sealed
 * @param tailBytes the memory of all tails at which the largest is sealed; at twice this, writers help
 * @param stagingBytes the memory of a transaction's rows at which they spill, and so the size of the largest segment
 * @param commitBytes the memory of a transaction's rows above which they go to segments and not through the log. An eighth
 *     of it is enough if they have that much for each of their partitions.
 * @param checkpointBytes the length of the log at which a checkpoint is due; at twice this, writers help
 * @param checkpointInterval the age of a change at which a checkpoint is due
 * @param logFileBytes the length at which the log goes on in a new file
 */
public record StoreOptions(
        Disk disk,
        InstantSource clock,
        boolean background,
        int tailRows,
        long tailBytes,
        long stagingBytes,
        long commitBytes,
        long checkpointBytes,
        Duration checkpointInterval,
        long logFileBytes,
        TableLimits tableLimits) {
    private static final long MIB = 1 << 20;

    /** The real disk and clock, with thresholds that suit this JVM's heap. */
    public static StoreOptions defaults() {
        long heap = Runtime.getRuntime().maxMemory();
        return new StoreOptions(
                Disk.local(),
                new SteadyClock(),
                true,
                1 << 19,
                Math.min(heap / 12, 512 * MIB),
                Math.min(heap / 16, 256 * MIB),
                Math.min(heap / 64, 16 * MIB),
                Math.min(heap / 12, 256 * MIB),
                Duration.ofMinutes(1),
                64 * MIB,
                TableLimits.DEFAULT);
    }

    public StoreOptions withDisk(Disk value) {
        return with(draft -> draft.disk = value);
    }

    public StoreOptions withClock(InstantSource value) {
        return with(draft -> draft.clock = value);
    }

    public StoreOptions withBackground(boolean value) {
        return with(draft -> draft.background = value);
    }

    public StoreOptions withTailRows(int value) {
        return with(draft -> draft.tailRows = value);
    }

    public StoreOptions withTailBytes(long value) {
        return with(draft -> draft.tailBytes = value);
    }

    public StoreOptions withStagingBytes(long value) {
        return with(draft -> draft.stagingBytes = value);
    }

    public StoreOptions withCommitBytes(long value) {
        return with(draft -> draft.commitBytes = value);
    }

    public StoreOptions withCheckpointBytes(long value) {
        return with(draft -> draft.checkpointBytes = value);
    }

    public StoreOptions withLogFileBytes(long value) {
        return with(draft -> draft.logFileBytes = value);
    }

    public StoreOptions withTableLimits(TableLimits value) {
        return with(draft -> draft.tableLimits = value);
    }

    private StoreOptions with(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return draft.build();
    }

    /** These options, taken apart so that one can be changed. */
    private final class Draft {
        Disk disk = disk();
        InstantSource clock = clock();
        boolean background = background();
        int tailRows = tailRows();
        long tailBytes = tailBytes();
        long stagingBytes = stagingBytes();
        long commitBytes = commitBytes();
        long checkpointBytes = checkpointBytes();
        long logFileBytes = logFileBytes();
        TableLimits tableLimits = tableLimits();

        StoreOptions build() {
            return new StoreOptions(
                    disk,
                    clock,
                    background,
                    tailRows,
                    tailBytes,
                    stagingBytes,
                    commitBytes,
                    checkpointBytes,
                    checkpointInterval,
                    logFileBytes,
                    tableLimits);
        }
    }
}
