package io.kdb.sql.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.EngineOptions;
import io.kdb.sql.simulation.SimulatedDisk.Call;
import io.kdb.sql.simulation.Step.Kind;
import io.kdb.sql.simulation.Tally.Event;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.backup.Check;
import io.kdb.store.format.Manifest;
import io.kdb.store.io.StoreException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The life of one database on a {@link SimulatedDisk}: process after process opens it, compares it with its model, works
 * on it and dies. One seed fixes all of it, since all of it happens on one thread.
 *
 * <p>What would be another thread's work in a server is done in the midst of a step: while a commit is logged and not yet
 * synced, and between the calls with which a commit or the upkeep writes its files.
 */
final class Simulation {
    static final Path DIRECTORY = Path.of("/simulated/db");

    private static final int MOST_STEPS_OF_A_PROCESS = 30;
    private static final Pattern DISK_FAILURE = Pattern.compile("Input/output error|No space left|is full|disk failed");

    private final long seed;
    private final Tally tally;
    private final Random random;
    private final SimulatedDisk disk;
    private final Writes writes;
    private final Definitions definitions;
    private final Oracle oracle;
    private final Faults faults;
    private final Trace trace = new Trace();
    private final Deque<Step> running = new ArrayDeque<>();

    /** In minutes since 1970. */
    private long now = 20_700 * Row.DAY;

    /** The same by the store's clock, which does not go back. */
    private long steadyNow = now;

    private ViewDatabase database;

    /** Whether writers never have to help the upkeep. One that did would wait for it, and so cannot run in its midst. */
    private boolean isRoomy;

    Simulation(long seed, Tally tally, Predicate<Path> skipsSync) {
        this.seed = seed;
        this.tally = tally;
        random = new Random(new SplittableRandom(seed).nextLong());
        disk = new SimulatedDisk(random, skipsSync);
        writes = new Writes(random);
        definitions = new Definitions(random);
        oracle = new Oracle(tally);
        faults = new Faults(random, disk, tally, trace);
    }

    /** Returns a digest of all its I/O. */
    long run(long crashes) {
        tally.add(Event.DATABASES);
        disk.watch(this::onCall);
        long end = tally.crashes() + crashes;
        try {
            while (tally.crashes() < end) {
                faults.arm();
                runProcess();
                faults.afterProcess();
                checkFiles();
            }
            faults.disarm();
            open();
            compare();
            close();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("-Dkdb.seed=%d fails after\n%s\n%s".formatted(seed, trace, e), e);
        }
        return disk.digest();
    }

    private void runProcess() {
        RuntimeException failure = failureOf(this::open);
        if (failure != null) {
            if (disk.isHalted()) {
                tally.add(Event.CRASHES_IN_RECOVERY);
            } else if (faults.isDiskFull() && exists()) {
                throw new AssertionError("a full disk keeps the database from opening", failure);
            }
            return;
        }
        if (random.nextInt(6) == 0) {
            attempt(upkeep());
        }
        compare();
        attempt(refresh());
        for (int steps = random.nextInt(MOST_STEPS_OF_A_PROCESS); steps > 0 && !disk.isHalted(); steps--) {
            if (oracle.isCertain() && !(faults.isTroubled() && random.nextInt(5) == 0)) {
                takeStep();
            } else if (random.nextInt(3) > 0) {
                endTrouble();
            } else {
                break;
            }
        }
        if (!disk.isHalted() && random.nextInt(3) > 0) {
            faults.halt("between steps");
        }
        close();
    }

    private void open() {
        isRoomy = random.nextBoolean();
        InstantSource clock = () -> Row.instant(now);
        StoreOptions store = StoreOptions.defaults()
                .withDisk(disk)
                .withClock(() -> Row.instant(steadyNow))
                .withBackground(false)
                .withTailRows(8 << random.nextInt(4))
                .withTailBytes(isRoomy ? 1 << 30 : 2048 << random.nextInt(5))
                .withStagingBytes(1024 << random.nextInt(5))
                .withCommitBytes(512 << random.nextInt(5))
                .withCheckpointBytes(isRoomy ? 1 << 30 : 1024 << random.nextInt(4))
                .withLogFileBytes(512 << random.nextInt(10));
        QueryLimits limits = new QueryLimits(1 << 28, 1 << 20, QueryLimits.NO_TIMEOUT);
        trace.add("open");
        database = new ViewDatabase(
                DIRECTORY, new EngineOptions(1, limits, ParseLimits.DEFAULT, ZoneOffset.UTC, clock, false, store));
        database.engine().store().onLogged(() -> {
            if (isIn(Kind.WRITE) && random.nextInt(3) == 0) {
                overlap();
            }
        });
        oracle.acknowledge(Model::restart);
        oracle.requireVisibleCommits(database);
    }

    private void close() {
        trace.add("close");
        oracle.noteVisibleCommits(database);
        try {
            database.close();
        } catch (StoreException e) {
            requireFault(e);
        }
    }

    /** No crash leaves anything that {@code kdb check} would call damage. */
    private void checkFiles() {
        if (exists()) {
            assertThat(Check.of(disk, DIRECTORY).damage()).isEmpty();
        }
    }

    private boolean exists() {
        return disk.exists(Manifest.fileIn(DIRECTORY));
    }

    /** Writes must work again by themselves, and the views that failed must once their next try is due. */
    private void endTrouble() {
        faults.mend();
        moveClock(10);
        attempt(upkeep("a step of upkeep", Store::doWork));
        attempt(refresh());
        compare();
    }

    private void takeStep() {
        if (definitions.missing(oracle.model(), now) instanceof Step step) {
            attempt(step);
            return;
        }
        switch (random.nextInt(25)) {
            case 0, 1, 2, 3 -> attempt(definitions.next(oracle.model(), now));
            case 4, 5, 6 -> attempt(upkeep());
            case 7, 8 -> attempt(refresh());
            case 9, 10 -> attempt(writes.feed(now));
            case 11, 12 -> passTime();
            case 13 -> compare();
            default -> attempt(writes.next(now));
        }
    }

    private void passTime() {
        if (faults.isTroubled()) {
            return;
        }
        boolean jumps = random.nextInt(8) == 0;
        moveClock(jumps ? random.nextLong(-3 * Row.DAY, 3 * Row.DAY) : random.nextLong(1, 12 * Row.HOUR));
        if (jumps) {
            tally.add(Event.CLOCK_JUMPS);
        }
        attempt(refresh());
        if (!faults.isTroubled()) {
            attempt(new Step(Kind.DEFINITION, "expire", db -> db.engine().expire(), model -> model.expireTicks(now))
                    .andThen(model -> model.expireBars(now)));
        }
    }

    private void moveClock(long minutes) {
        now += minutes;
        steadyNow += Math.max(0, minutes);
        trace.add("it is " + Row.instant(now));
    }

    private Step refresh() {
        oracle.acknowledge(model -> model.noticeClock(now));
        return new Step(Kind.REFRESH, "refresh", db -> db.engine().views().doWork(), model -> model.runSchedule(now));
    }

    private Step upkeep() {
        return switch (random.nextInt(8)) {
            case 0 -> upkeep("checkpoint", Store::checkpoint);
            case 1 -> upkeep("compact", Store::compact);
            case 2, 3 -> upkeep("a step of upkeep", Store::doWork);
            default ->
                upkeep("all upkeep that is due", store -> {
                    while (store.doWork() > 0) {
                        tally.add(Event.STEPS);
                    }
                });
        };
    }

    private static Step upkeep(String text, Consumer<Store> work) {
        return new Step(Kind.UPKEEP, text, db -> work.accept(db.engine().store()), _ -> {});
    }

    /** Does another thread's step in the midst of a write or of the upkeep. It changes nothing that the first one reads. */
    private void overlap() {
        tally.add(Event.OVERLAPPING_STEPS);
        attempt(
                switch (random.nextInt(3)) {
                    case 0 -> writes.feed(now);
                    case 1 -> refresh();
                    default -> isIn(Kind.WRITE) ? upkeep() : writes.next(now);
                });
    }

    private boolean isIn(Kind kind) {
        return running.size() == 1 && running.peek().kind() == kind && oracle.isCertain();
    }

    private void attempt(Step step) {
        if (disk.isHalted()) {
            return;
        }
        tally.add(Event.STEPS);
        trace.add("  ".repeat(running.size()) + step.text());
        running.push(step);
        RuntimeException failure = failureOf(() -> step.action().accept(database));
        running.pop();
        if (step.kind() == Kind.UPKEEP) {
            return;
        }
        if (disk.isHalted() || (step.kind() == Kind.REFRESH && faults.isTroubled())) {
            step.commits().forEach(oracle::doubt);
        } else if (failure == null) {
            step.commits().forEach(oracle::acknowledge);
        } else {
            refused(step, failure);
        }
    }

    /** A write that fails has changed nothing, unless its error says otherwise. A definition may be several commits. */
    private void refused(Step step, RuntimeException failure) {
        tally.add(Event.REFUSED_WRITES);
        if (step.kind() == Kind.WRITE) {
            database.run("ROLLBACK");
        }
        if (step.kind() == Kind.DEFINITION
                || String.valueOf(failure.getMessage()).contains("is unknown")) {
            step.commits().forEach(oracle::doubt);
        }
    }

    /** Reads go on in any trouble. Only then may a view be behind, and it must say so. */
    private void compare() {
        trace.add("compare");
        try {
            Contents found = Contents.of(database);
            if (!disk.isHalted()) {
                assertThat(found.isUpToDate() || faults.isTroubled())
                        .as("views are up to date in %s", found)
                        .isTrue();
                oracle.settle(found);
            }
        } catch (SqlException | StoreException e) {
            if (!disk.isHalted()) {
                throw e;
            }
        }
    }

    /** Null if the work succeeds. It may fail only for a fault. */
    private RuntimeException failureOf(Runnable work) {
        try {
            work.run();
            return null;
        } catch (SqlException | StoreException e) {
            requireFault(e);
            return e;
        }
    }

    private void requireFault(RuntimeException failure) {
        if (!disk.isHalted()) {
            trace.add("fails: " + failure.getMessage());
            if (!faults.isTroubled()
                    || !DISK_FAILURE
                            .matcher(String.valueOf(failure.getMessage()))
                            .find()) {
                throw failure;
            }
        }
    }

    private void onCall(Call call, Path path) {
        if (call == Call.RENAME) {
            tally.add(Event.CHECKPOINTS);
        }
        faults.onCall(call, path);
        boolean isShared = isRoomy && !faults.isTroubled() && !disk.isHalted() && !Fuse.isOfLog(path);
        if (isShared
                && (isIn(Kind.WRITE) || isIn(Kind.UPKEEP))
                && database.engine().store().outage() == null
                && random.nextInt(40) == 0) {
            overlap();
        }
    }
}
