package io.kdb.sql.simulation;

import java.util.Random;

/** A file or a directory of a {@link SimulatedDisk}: what a process sees of it, and what the device holds. */
sealed interface Node permits FileNode, DirectoryNode {
    void sync();

    /** Each unsynced change reaches the device with the given chance, and then only the device is left. */
    void losePower(Random random, double survival);

    /** Forgets what a failed sync left in memory alone. */
    void evict();
}
