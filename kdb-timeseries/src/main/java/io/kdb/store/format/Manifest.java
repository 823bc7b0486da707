package io.kdb.store.format;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Marks;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/** The file {@code manifest}, which holds the last {@link Checkpoint}. It is replaced by a rename. */
public final class Manifest {
    /** What a backup has in place of a manifest, so that it cannot be opened and changed. */
    public static final String BACKUP = "backup.kdb";

    /** The manifest's name until a restore has put all else in place. */
    public static final String RESTORING = "manifest.restoring";

    private static final CheckedFile FILE = new CheckedFile("manifest", "KDBM");

    private final Disk disk;
    private final Path database;
    private final Path file;
    private final SegmentFiles segments;
    private final Dictionaries dictionaries;
    private UUID databaseId = newId();

    public Manifest(Disk disk, Path database, SegmentFiles segments) {
        this.disk = disk;
        this.database = database;
        this.segments = segments;
        file = fileIn(database);
        dictionaries = new Dictionaries(disk, database);
    }

    public static Path fileIn(Path database) {
        return database.resolve("manifest");
    }

    /** Where the commits after the manifest's are. */
    public static Path logDirectoryIn(Path database) {
        return database.resolve("log");
    }

    public static byte[] content(Disk disk, Path database) {
        return FILE.content(disk, fileIn(database));
    }

    /** Checks and decodes the content of a manifest. */
    public static Checkpoint decode(Path file, byte[] content, SegmentFiles segments) {
        return FILE.decode(file, content, in -> Checkpoint.read(in, segments));
    }

    /** Whether a directory has a manifest, or data that must once have had one. */
    public static boolean isDatabase(Disk disk, Path directory) {
        if (disk.exists(fileIn(directory))) {
            return true;
        }
        if (disk.exists(directory.resolve(BACKUP))) {
            throw new StoreException(
                    StoreException.Kind.INVALID,
                    directory + " is a backup; make a database of it with: kdb restore --from " + directory
                            + " --db DIR");
        }
        if (disk.exists(directory.resolve(RESTORING))) {
            throw new StoreException(
                    StoreException.Kind.INVALID, "the restore into " + directory + " has not finished; run it again");
        }
        return hasFiles(disk, SegmentFiles.directoryIn(directory))
                || hasFiles(disk, DictionaryFile.directoryIn(directory))
                || hasFiles(disk, logDirectoryIn(directory));
    }

    /**
     * Fails if a directory has a manifest of a newer version, or is a copy that must not be opened. It needs no lock,
     * since a manifest is replaced whole.
     */
    public static void requireOpenable(Disk disk, Path database) {
        if (isDatabase(disk, database)) {
            FILE.body(fileIn(database), content(disk, database));
        }
    }

    /** Reads the catalog and the marks, or starts an empty database where there is none. */
    public Catalog readOrCreate(Marks marks) {
        if (!isDatabase(disk, database)) {
            disk.syncParents(database);
            createDirectories();
            write(Catalog.EMPTY, List.of());
            return Catalog.EMPTY;
        }
        Checkpoint checkpoint = decode(file, content(disk, database), segments);
        databaseId = checkpoint.databaseId();
        // A copy of the database may have lost its empty directories.
        createDirectories();
        segments.refuseNewer();
        Catalog catalog = checkpoint.catalog();
        for (DictionaryFile dictionary : checkpoint.dictionaries()) {
            catalog = catalog.with(dictionaries.load(catalog.require(dictionary.tableId()), dictionary));
        }
        checkpoint.marks().forEach(marks::put);
        return catalog;
    }

    public Path logDirectory() {
        return logDirectoryIn(database);
    }

    /** Durably replaces the manifest. The catalog has no tails, and its segments are synced. */
    public void write(Catalog catalog, List<Mark> marks) {
        Checkpoint checkpoint = new Checkpoint(databaseId, catalog, dictionaries.write(catalog), marks);
        FILE.replace(disk, file, out -> checkpoint.write(out, segments));
        dictionaries.deleteAllBut(checkpoint.dictionaries());
    }

    /** They come before the first manifest, so that opening a database needs no room on the disk. */
    private void createDirectories() {
        disk.createDirectories(SegmentFiles.directoryIn(database));
        disk.createDirectories(DictionaryFile.directoryIn(database));
        disk.createDirectories(logDirectory());
    }

    private static boolean hasFiles(Disk disk, Path directory) {
        return disk.exists(directory) && !disk.list(directory).isEmpty();
    }

    /** It need only differ from other databases', and a secure generator would slow every start. */
    private static UUID newId() {
        RandomGenerator random = ThreadLocalRandom.current();
        return new UUID(random.nextLong(), random.nextLong());
    }
}
