package io.kdb.sql.simulation;

import io.kdb.sql.simulation.SimulatedDisk.Call;
import io.kdb.sql.simulation.Tally.Event;
import java.nio.file.Path;
import java.util.Random;

/**
 * What goes wrong for one process after another. Most die, at a call that a {@link Fuse} picks. Some meet <em>trouble</em>
 * first: a disk that is full or fails its syncs.
 */
final class Faults {
    private final Random random;
    private final SimulatedDisk disk;
    private final Tally tally;
    private final Trace trace;
    private Fuse fuse = Fuse.never();
    private boolean bringsTrouble;
    private boolean isTroubled;
    private boolean isFull;

    Faults(Random random, SimulatedDisk disk, Tally tally, Trace trace) {
        this.random = random;
        this.disk = disk;
        this.tally = tally;
        this.trace = trace;
    }

    void arm() {
        fuse = Fuse.random(random);
        bringsTrouble = !isTroubled && random.nextInt(3) == 0;
    }

    void disarm() {
        fuse = Fuse.never();
        mend();
    }

    boolean isTroubled() {
        return isTroubled;
    }

    boolean isDiskFull() {
        return isTroubled && isFull;
    }

    void onCall(Call call, Path path) {
        if (!fuse.endsAt(call, path)) {
            return;
        }
        String when = "at " + call + " " + path;
        if (bringsTrouble) {
            beginTrouble(when);
            arm();
        } else {
            halt(when);
        }
    }

    void halt(String when) {
        trace.add("the process dies " + when);
        disk.halt();
    }

    void mend() {
        if (isTroubled) {
            trace.add("the disk is in order again");
            disk.mend();
            isTroubled = false;
        }
    }

    /** Decides what a process died of, if it did. A kill loses nothing, but leaves unsynced what the next power cut may. */
    void afterProcess() {
        if (!disk.isHalted()) {
            tally.add(Event.CLEAN_CLOSES);
        } else if (random.nextInt(3) == 0) {
            tally.add(Event.KILLS);
            trace.add("that was a kill");
        } else {
            tally.add(Event.POWER_CUTS);
            trace.add("that was a power cut");
            disk.losePower();
        }
        disk.restart();
        if (random.nextInt(3) > 0) {
            mend();
        }
    }

    private void beginTrouble(String when) {
        isTroubled = true;
        isFull = random.nextBoolean();
        tally.add(isFull ? Event.FULL_DISKS : Event.FAILED_SYNCS);
        if (isFull) {
            trace.add("the disk is full " + when);
            disk.fill();
        } else {
            int syncs = 1 << (random.nextInt(3) * random.nextInt(3));
            trace.add(syncs + " sync(s) fail, starting " + when);
            disk.failSyncs(syncs);
        }
    }
}
