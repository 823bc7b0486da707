package io.kdb.store;

import io.kdb.store.commit.Operation;
import io.kdb.store.io.StoreException;
import io.kdb.store.log.CommitLog;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Lets commits and upkeep at the disk, as far as it is in order. A failure of either begins an {@link Outage}, which ends
 * when a checkpoint has written what memory holds to new files, there is room, and the log has synced. The next writer
 * and the next step of upkeep each try that.
 *
 * <p>Two kinds of commit go on meanwhile: writes to derived tables, which need no disk, and those that make room.
 */
final class Admission {
    private final Outage outage;
    private final Reserve reserve;
    private final Committer committer;
    private final Upkeep upkeep;
    private final CommitLog log;

    /** The head's number when room was last sought in vain. Like the reserve, it is used only between steps. */
    private long hopelessVersion = -1;

    Admission(Outage outage, Reserve reserve, Committer committer, Upkeep upkeep, CommitLog log) {
        this.outage = outage;
        this.reserve = reserve;
        this.committer = committer;
        this.upkeep = upkeep;
        this.log = log;
    }

    /** Runs the commit of some operations, if they may be written now. */
    long commit(List<Operation> operations, Supplier<Long> commit) {
        boolean isLogged = false;
        boolean reshapes = false;
        for (Operation operation : operations) {
            if (operation.makesRoom()) {
                return upkeep.betweenSteps(() -> commitFromReserve(commit));
            }
            isLogged |= operation.isLogged();
            reshapes |= operation instanceof Operation.Reshape;
        }
        if (isLogged) {
            write(upkeep::helpIfBehind);
        } else if (!outage.isOn()) {
            attempt(upkeep::helpIfBehind);
        }
        return reshapes ? upkeep.betweenSteps(commit) : commit.get();
    }

    /** Does a caller's work on the disk, once any outage has ended. */
    void write(Runnable work) {
        if ((outage.isOn() && !endOutage()) || !attempt(work)) {
            committer.requireAccepting();
            throw outage.refusal();
        }
    }

    /** Does a step of upkeep or tries to end an outage, and returns 0 if nothing came of it. */
    int doWork() {
        return upkeep.betweenSteps(() -> {
            try {
                if (!committer.isAccepting()) {
                    return 0;
                }
                if (outage.isOn() || !keepReserve()) {
                    return endOutage() ? 1 : 0;
                }
                return upkeep.doWork();
            } catch (StoreException e) {
                if (!isOvertaken(e)) {
                    note(e);
                }
                return 0;
            }
        });
    }

    /** Tries to end an outage after a commit that made room. That commit stands, so no failure here is its own. */
    void useRoom() {
        try {
            if (outage.isOn()) {
                endOutage();
            }
        } catch (StoreException e) {
            LoggerFactory.getLogger(Store.class).debug("Cannot end the outage yet", e);
        }
    }

    /** The last steps, once commits are refused. The log has every commit, so a failure of the disk loses none. */
    void close() {
        try (log) {
            upkeep.betweenSteps(this::tidyUp);
        } catch (StoreException e) {
            if (!isOvertaken(e)) {
                requireDiskFailure(e);
            }
            LoggerFactory.getLogger(Store.class)
                    .warn("Closed without tidying up, and with nothing lost: {}", e.getMessage());
        }
    }

    private void tidyUp() {
        if (!committer.isBroken()) {
            withReserve(upkeep::close);
        }
    }

    private long commitFromReserve(Supplier<Long> commit) {
        if (reserve.isDiskFull()) {
            outage.begin(reserve.diskFull());
        }
        if (outage.isOn() && !(attempt(reserve::releaseIfShort) && attempt(committer::resumeLog))) {
            throw outage.refusal();
        }
        hopelessVersion = -1;
        return commit.get();
    }

    /** Returns whether writes may go on. */
    private boolean endOutage() {
        return upkeep.betweenSteps(() -> committer.isAccepting() && attempt(this::restoreOrder));
    }

    private void restoreOrder() {
        if (!outage.isOn() && !reserve.isDiskFull()) {
            return;
        }
        upkeep.deleteUnread();
        if (committer.head().number() != hopelessVersion || !reserve.isDiskFull()) {
            try {
                withReserve(upkeep::catchUp);
            } finally {
                hopelessVersion = committer.head().number();
            }
        }
        if (!keepReserve()) {
            throw reserve.diskFull();
        }
        log.probe();
        outage.end();
    }

    /** The reserve is taken back at once, before something else fills the disk again. */
    private void withReserve(Runnable work) {
        reserve.releaseIfShort();
        try {
            work.run();
        } finally {
            keepReserve();
        }
    }

    private boolean keepReserve() {
        return reserve.keep(committer.head().catalog());
    }

    /** Returns false if the disk failed. */
    private boolean attempt(Runnable work) {
        try {
            work.run();
            return true;
        } catch (StoreException e) {
            note(e);
            return false;
        }
    }

    /** Begins an outage for a failure of the disk, and throws any other. */
    void note(StoreException failure) {
        requireDiskFailure(failure);
        outage.begin(failure);
    }

    /** Upkeep conflicts only when it has read a commit that was withdrawn, whose writer reports the cause. */
    private static boolean isOvertaken(StoreException failure) {
        return failure.kind() == StoreException.Kind.CONFLICT;
    }

    private static void requireDiskFailure(StoreException failure) {
        if (!failure.isDiskFailure()) {
            throw failure;
        }
    }
}
