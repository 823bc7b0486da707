package io.kdb.store.log;

import static io.kdb.store.io.Failures.assertFails;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.Warnings;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.io.WatchedDisk.Call;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Harms the files that Chronicle Queue has written, and opens them. */
class LogDamageTest {
    /** Chronicle maps a file in chunks of this size. */
    private static final int CHUNK_BYTES = 2 << 20;

    private static final int PAGE_BYTES = 4096;
    private static final int SMALL = 101;
    private static final int ONE_COMMIT = 1;
    private static final int ALL_COMMITS = 64 << 20;

    enum Harm {
        CUT,
        FLIP,
        ZEROS,
        NOISE;

        void apply(Path path, int position) throws IOException {
            try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
                file.seek(position);
                int old = file.read();
                file.seek(position);
                switch (this) {
                    case CUT -> file.setLength(position);
                    case FLIP -> file.write(old ^ 1);
                    case ZEROS -> file.write(new byte[Entry.HEADER_BYTES]);
                    case NOISE ->
                        file.write(payload(position, Entry.HEADER_BYTES).array());
                }
            }
        }
    }

    private final WatchedDisk disk = new WatchedDisk();
    private final Map<Long, ByteBuffer> replayed = new LinkedHashMap<>();

    @TempDir
    Path root;

    private Path directory;

    @BeforeEach
    void chooseDirectory() {
        directory = root.resolve("log");
    }

    @ParameterizedTest
    @EnumSource
    void aTornLastCommitIsDroppedAndLoggedWhereverItIsHit(Harm harm) throws IOException {
        write(ALL_COMMITS, payload(1, CHUNK_BYTES - Entry.MAX_PIECE_BYTES), payload(2, 2 * Entry.MAX_PIECE_BYTES + 64));
        List<Integer> pieces = entriesOf(0, 2);
        assertThat(pieces).hasSize(3);
        assertThat(CHUNK_BYTES).isBetween(pieces.getFirst(), pieces.getLast());
        Path original = directory;
        int first = pieces.getFirst();
        for (int position : List.of(first, first + 20, CHUNK_BYTES - 1, CHUNK_BYTES, pieces.getLast() + 50)) {
            directory = WatchedDisk.copy(original, root.resolve("at" + position));
            harm.apply(file(0).entries(), position);

            assertThat(Warnings.during(() -> assertThat(replay()).containsExactly(1L)))
                    .singleElement()
                    .asString()
                    .contains("Dropped an unfinished write after commit 1 from " + file(0).entries());
            assertThat(Warnings.during(this::replay)).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CUT")
    void harmBeforeALaterCommitIsAnErrorThatChangesNothing(Harm harm) throws IOException {
        write(ALL_COMMITS, payload(1, CHUNK_BYTES + PAGE_BYTES), payload(2, SMALL));
        List<Integer> pieces = entriesOf(0, 1);
        Path original = directory;
        for (int position : List.of(pieces.getFirst(), pieces.get(3) + 8, CHUNK_BYTES - 1, CHUNK_BYTES)) {
            directory = WatchedDisk.copy(original, root.resolve("at" + position));
            harm.apply(file(0).entries(), position);
            assertRefused(file(0).entries());
        }
    }

    @ParameterizedTest
    @EnumSource
    void harmToTheEndOfAnEarlierFileIsAnError(Harm harm) throws IOException {
        write(ONE_COMMIT, payload(1, SMALL), payload(2, SMALL), payload(3, SMALL));
        harm.apply(file(1).entries(), entriesOf(1, 2).getFirst() + Entry.HEADER_BYTES + SMALL - 1);
        assertRefused(file(1).entries());
    }

    @ParameterizedTest
    @EnumSource
    void harmToChroniclesHeaderIndexOrMetadataCostsNothing(Harm harm) throws IOException {
        write(ALL_COMMITS, payload(1, SMALL), payload(2, SMALL));
        harm.apply(file(0).directory().resolve("metadata.cq4t"), 2);
        int indexEnd = entriesOf(0, 0).getFirst() - Entry.HEADER_BYTES;
        for (int position = 0; position < indexEnd && harm != Harm.CUT; position += 100) {
            harm.apply(file(0).entries(), position);
        }

        assertThat(Warnings.during(() -> write(ALL_COMMITS, payload(3, SMALL)))).isEmpty();
        assertThat(replay()).containsExactly(1L, 2L, 3L);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aMissingFileOrFolderBeforeAnotherIsAnError(int missing) {
        write(ONE_COMMIT, payload(1, SMALL), payload(2, SMALL), payload(3, SMALL));
        disk.delete(file(missing).entries());
        assertRefused(file(missing).entries());
        file(missing).delete(disk);
        assertRefused(missing == 0 ? file(1).directory() : file(0).entries());
    }

    @Test
    void theLogGoesOnAfterItsLastFileOrFolderIsLost() {
        write(ONE_COMMIT, payload(1, SMALL), payload(2, SMALL));
        disk.delete(file(1).entries());
        assertThat(Warnings.during(() -> assertThat(replay()).containsExactly(1L)))
                .singleElement()
                .asString()
                .contains(file(1).entries().toString());
        file(1).delete(disk);
        write(ONE_COMMIT, payload(22, SMALL));

        assertThat(replay()).containsExactly(1L, 2L);
        assertThat(replayed.get(2L)).isEqualTo(payload(22, SMALL));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowDataIsNeverTakenForAnEntry(boolean isTorn) throws IOException {
        ByteBuffer rows = ByteBuffer.allocate(PAGE_BYTES);
        for (int shift = 0; shift < 2 * Entry.ALIGNMENT; shift++) {
            rows.put(encoded(new Entry(2, 1, 1, 3, 0, payload(9, 3))))
                    .put(encoded(new Entry(3, 2, 2, 0, 0, payload(9, 0))))
                    .put(encoded(Entry.receipt(99)));
        }
        write(ALL_COMMITS, payload(1, SMALL), rows.clear());
        if (isTorn) {
            Harm.FLIP.apply(file(0).entries(), entriesOf(0, 2).getFirst() + 8);
        }

        assertThat(replay()).isEqualTo(isTorn ? List.of(1L) : List.of(1L, 2L));
        assertThat(replayed.get(2L)).isEqualTo(isTorn ? null : rows);
    }

    @Test
    void aDroppedTailStaysAwayThoughItsFileCannotBeDeleted() throws IOException {
        try (CommitLog log = open(0, ALL_COMMITS)) {
            log.append(1, payload(1, SMALL));
            log.awaitDurable(1);
            LongStream.rangeClosed(2, 4).forEach(commit -> log.append(commit, payload(commit, SMALL)));
        }
        Harm.FLIP.apply(file(0).entries(), entriesOf(0, 2).getFirst());
        try (CommitLog log = open(0, ALL_COMMITS)) {
            log.append(2, payload(22, SMALL));
            log.awaitDurable(2);
            disk.fail(Call.DELETE, ".cq4", Kind.IO);
            assertFails(Kind.IO, ".cq4", () -> log.trim(2));
            disk.mend();
        }

        open(2, ALL_COMMITS).close();
        assertThat(replayed).isEmpty();
    }

    @Test
    void aDroppedTailStaysAwayAfterLaterCommitsAndASecondCrash() throws IOException {
        try (CommitLog log = open(0, ALL_COMMITS)) {
            log.append(1, payload(1, SMALL));
            log.awaitDurable(1);
            LongStream.rangeClosed(2, 4).forEach(commit -> log.append(commit, payload(commit, SMALL)));
        }
        Harm.FLIP.apply(file(0).entries(), entriesOf(0, 2).getFirst());
        write(ALL_COMMITS, payload(22, SMALL), payload(33, SMALL));
        Harm.CUT.apply(file(1).entries(), entriesOf(1, 3).getFirst() + 10);

        assertThat(replay()).containsExactly(1L, 2L);
        assertThat(replayed.get(2L)).isEqualTo(payload(22, SMALL));
    }

    @Test
    void openingWritesTheLastCommitAgainBeforeItSyncsIt() {
        write(ALL_COMMITS, payload(1, SMALL), payload(2, SMALL));
        List<Call> calls = new ArrayList<>();
        disk.watch((call, path) -> {
            if (path.equals(file(0).entries())) {
                calls.add(call);
            }
        });
        assertThat(replay()).containsExactly(1L, 2L);
        assertThat(calls).containsExactly(Call.WRITE, Call.SYNC);
    }

    private void assertRefused(Path named) {
        List<Path> changed = new ArrayList<>();
        disk.watch((_, path) -> changed.add(path));
        assertFails(Kind.DAMAGED, named.toString(), this::replay);
        assertThat(changed).isEmpty();
        disk.mend();
    }

    /** Opens the log and makes the next commits, with a sync for each. */
    private void write(long fileBytes, ByteBuffer... payloads) {
        try (CommitLog log = open(0, fileBytes)) {
            long commit = replayed.size();
            for (ByteBuffer payload : payloads) {
                log.append(++commit, payload);
                log.awaitDurable(commit);
            }
        }
    }

    private CommitLog open(long after, long fileBytes) {
        replayed.clear();
        return CommitLog.open(disk, directory, after, replayed::put, fileBytes);
    }

    private List<Long> replay() {
        open(0, ALL_COMMITS).close();
        return List.copyOf(replayed.keySet());
    }

    private LogFile file(long after) {
        return LogFile.after(directory, after);
    }

    /** Where the entries of a commit start. */
    private List<Integer> entriesOf(long fileAfter, long commit) {
        ByteBuffer bytes = ByteBuffer.wrap(disk.read(file(fileAfter).entries())).order(LITTLE_ENDIAN);
        return IntStream.iterate(0, at -> at < bytes.limit() - Entry.HEADER_BYTES, at -> at + Entry.ALIGNMENT)
                .filter(at -> Entry.startsAt(bytes, at)
                        && Entry.decode(bytes, at) instanceof Entry entry
                        && entry.commit() == commit)
                .boxed()
                .toList();
    }

    private static byte[] encoded(Entry entry) {
        ByteBuffer bytes = ByteBuffer.allocate(entry.encodedBytes()).order(LITTLE_ENDIAN);
        entry.encode(bytes);
        return bytes.array();
    }

    private static ByteBuffer payload(long seed, int size) {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
