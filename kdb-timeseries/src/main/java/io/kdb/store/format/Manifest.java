package io.kdb.store.format;

import io.kdb.store.io.Disk;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Change;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Marks;
import io.kdb.store.table.Partition;
import io.kdb.store.table.Partitions;
import io.kdb.store.table.PendingChanges;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The file {@code manifest}: the catalog as of the last checkpoint. It is replaced by a rename.
 *
 * <pre>
 * long  commit;  int  next table id;  long  next segment id;  map  properties
 * list of tables:
 *     definition;  long  last commit;  long  next arrival;  an int symbol count for each column
 *     list of pending spans:  long  commit;  int  source;  long  created, from, to, last commit
 *     list of partitions:     long  start;  list of segment references
 * list of marks
 * </pre>
 */
public final class Manifest {
    private static final String NAME = "manifest";
    private static final CheckedFile FILE = new CheckedFile("manifest", "KDBM");

    private final Disk disk;
    private final Path database;
    private final Path file;
    private final SegmentFiles segments;
    private final Dictionaries dictionaries;

    public Manifest(Disk disk, Path database, SegmentFiles segments) {
        this.disk = disk;
        this.database = database;
        this.segments = segments;
        file = database.resolve(NAME);
        dictionaries = new Dictionaries(disk, database);
    }

    /** Fails if a database has a manifest of a newer version. It needs no lock, since that file is replaced whole. */
    public static void refuseNewer(Disk disk, Path database) {
        Path file = database.resolve(NAME);
        if (disk.exists(file)) {
            FILE.read(disk, file);
        }
    }

    /** Reads the catalog and the marks, or starts an empty database where there is none. */
    public Catalog readOrCreate(Marks marks) {
        if (!disk.exists(file)) {
            requireNoData(SegmentFiles.directoryIn(database));
            requireNoData(logDirectory());
            disk.createDirectories(SegmentFiles.directoryIn(database));
            dictionaries.createDirectory();
            write(Catalog.EMPTY, List.of());
            return Catalog.EMPTY;
        }
        Decoder in = FILE.read(disk, file);
        Catalog catalog = Catalog.EMPTY.at(in.getLong()).withNextTableId(in.getInt());
        segments.skipIdsTo(in.getLong());
        for (Map.Entry<String, String> property : in.getMap().entrySet()) {
            catalog = catalog.withProperty(property.getKey(), property.getValue());
        }
        for (Table table : in.getList(() -> readTable(in))) {
            catalog = catalog.with(table);
        }
        in.getList(() -> MarkCodec.read(in)).forEach(marks::put);
        // A copy of the database may have lost its empty directories.
        disk.createDirectories(SegmentFiles.directoryIn(database));
        segments.refuseNewer();
        dictionaries.createDirectory();
        return catalog;
    }

    /** Where the commits after the manifest's are. */
    public Path logDirectory() {
        return database.resolve("log");
    }

    /** Durably replaces the manifest. The catalog has no tails, and its segments are synced. */
    public void write(Catalog catalog, List<Mark> marks) {
        Set<Path> dictionaryFiles = dictionaries.write(catalog);
        Path next = database.resolve("manifest.new");
        FILE.write(
                disk,
                next,
                out -> out.putLong(catalog.commit())
                        .putInt(catalog.nextTableId())
                        .putLong(segments.nextId())
                        .putMap(catalog.properties())
                        .putList(catalog.tables(), table -> writeTable(out, table, catalog))
                        .putList(marks, mark -> MarkCodec.write(out, mark)));
        disk.rename(next, file);
        disk.syncDirectory(database);
        dictionaries.deleteAllBut(dictionaryFiles);
    }

    /** Without this, a lost manifest would make every segment an orphan. */
    private void requireNoData(Path directory) {
        if (disk.exists(directory) && !disk.list(directory).isEmpty()) {
            throw FILE.damaged(file, "it is missing, though " + directory + " is not empty");
        }
    }

    private static void writeTable(Encoder out, Table table, Catalog catalog) {
        DefinitionCodec.write(out, table.definition());
        out.putLong(table.lastCommit()).putLong(table.definition().nextArrival());
        for (int column = 0; column < table.schema().columns().size(); column++) {
            out.putInt(table.symbolCount(column));
        }
        out.putList(
                table.pendingChanges().spans(catalog),
                span -> out.putLong(span.commit())
                        .putInt(span.source())
                        .putLong(span.createdNanos())
                        .putLong(span.from())
                        .putLong(span.to())
                        .putLong(span.lastCommit()));
        out.putList(
                table.contents().all(),
                partition -> out.putLong(partition.start())
                        .putList(partition.segments(), part -> SegmentFiles.writeReference(out, part)));
    }

    private Table readTable(Decoder in) {
        Table table = Table.empty(DefinitionCodec.read(in), in.getLong());
        table.definition().skipArrivalsTo(in.getLong());
        for (int column = 0; column < table.schema().columns().size(); column++) {
            int count = in.getInt();
            if (count > 0) {
                table = table.withSymbols(column, dictionaries.read(table, column, count));
            }
        }
        List<Change.Span> spans = in.getList(() ->
                new Change.Span(in.getLong(), in.getInt(), in.getLong(), in.getLong(), in.getLong(), in.getLong()));
        List<Partition> partitions =
                in.getList(() -> new Partition(in.getLong(), in.getList(() -> segments.readReference(in)), null));
        return table.withPending(PendingChanges.NONE.plusSpans(spans)).withContents(Partitions.of(partitions));
    }
}
