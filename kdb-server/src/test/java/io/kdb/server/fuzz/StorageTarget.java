package io.kdb.server.fuzz;

import io.kdb.api.Database;
import io.kdb.api.KdbException;
import io.kdb.api.Session;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.EngineOptions;
import io.kdb.sql.session.SqlSession;
import io.kdb.store.StoreOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * The files of a small database as a crash leaves them, with damage that their checksums do not show. They are
 * opened, queried and closed. An answer may be wrong, since nothing can tell; it may not be a fault.
 *
 * <p>An input is up to three flips of five bytes each: which file or log entry, the offset in two bytes, the bits and the
 * distance, as {@link StoredFile#flip} takes them.
 */
final class StorageTarget implements Target {
    private static final int FLIP_BYTES = 5;
    private static final int MOST_FLIPS = 3;
    private static final List<String> QUERIES = Texts.lines("storage/queries.sql");

    /** No thread works in the background, so the files are laid out alike each time. */
    private static final EngineOptions REPEATABLE = new EngineOptions(
            1,
            QueryLimits.defaults(),
            ParseLimits.DEFAULT,
            ZoneOffset.UTC,
            InstantSource.fixed(Instant.EPOCH),
            false,
            StoreOptions.defaults().withBackground(false));

    private record Place(int file, StoredFile.Stretch stretch) {}

    private final Path directory = Files.createTempDirectory("kdb-fuzz-");
    private final List<StoredFile> files = new ArrayList<>();
    private final List<List<Place>> placesByKind = new ArrayList<>();

    StorageTarget() throws IOException {
        openAndRun("storage/checkpointed.sql").catchUpAndClose();
        try (Engine _ = openAndRun("storage/logged.sql")) {
            for (String ending : List.of("manifest", ".seg", ".cq4", ".sym")) {
                placesByKind.add(keepFiles(ending));
            }
        }
    }

    private Engine openAndRun(String script) {
        Engine engine = Engine.open(directory, REPEATABLE);
        SqlSession session = engine.newSession();
        Texts.lines(script).forEach(sql -> session.execute(sql, List.of()));
        return engine;
    }

    private List<Place> keepFiles(String ending) throws IOException {
        List<Place> places = new ArrayList<>();
        for (Path file : Folders.files(directory)) {
            if (file.toString().endsWith(ending)) {
                files.add(StoredFile.read(directory, file));
                files.getLast().stretches().forEach(stretch -> places.add(new Place(files.size() - 1, stretch)));
            }
        }
        return places;
    }

    @Override
    public List<byte[]> moreSeeds() {
        SplittableRandom random = new SplittableRandom(0);
        return Stream.generate(() -> new byte[FLIP_BYTES])
                .limit(100)
                .peek(random::nextBytes)
                .toList();
    }

    @Override
    public int inputBytes() {
        return MOST_FLIPS * FLIP_BYTES;
    }

    @Override
    public void feed(byte[] input) throws IOException {
        List<StoredFile> damaged = files.stream().map(StoredFile::copy).toList();
        for (ByteBuffer flips = ByteBuffer.wrap(input); flips.remaining() >= FLIP_BYTES; ) {
            int which = Byte.toUnsignedInt(flips.get());
            List<Place> places = placesByKind.get(which % placesByKind.size());
            Place place = places.get(which / placesByKind.size() % places.size());
            damaged.get(place.file())
                    .flip(place.stretch(), flips.getChar(), flips.get(), Byte.toUnsignedInt(flips.get()));
        }
        Folders.delete(directory);
        for (StoredFile file : damaged) {
            file.writeInto(directory);
        }
        query();
    }

    /** Every error must be a clear one. Throws the first. */
    private void query() {
        List<KdbException> errors = new ArrayList<>();
        try (Database database = Database.open(directory, Market.SETTINGS);
                Session session = database.session()) {
            for (String sql : QUERIES) {
                try {
                    Market.read(session, sql);
                } catch (KdbException e) {
                    Refusals.requireClear(e);
                    errors.add(e);
                }
            }
        }
        if (!errors.isEmpty()) {
            throw errors.getFirst();
        }
    }

    @Override
    public void close() throws IOException {
        Folders.delete(directory);
    }
}
