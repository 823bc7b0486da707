package io.kdb.store.backup;

import io.kdb.store.commit.CommitRecord;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.Transition;
import io.kdb.store.format.Checkpoint;
import io.kdb.store.format.DictionaryFile;
import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.Disk;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Partition;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Table;
import io.kdb.store.table.TableDefinition;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * A database at one moment: its manifest, the commits that its log had after that, and the files that those two name.
 *
 * @param files in about the order in which a running database would come to delete them
 * @param logDamage if there is any, the commits end before it
 */
@SuppressWarnings("ArrayRecordComponent") // Images are never compared.
record Image(
        UUID databaseId,
        byte[] manifest,
        long checkpointCommit,
        List<Commit> commits,
        List<DataFile> files,
        List<Damage> logDamage) {
    record Commit(long number, ByteBuffer payload) {}

    /** The path is only for errors. */
    static Image of(Disk disk, Path manifestFile, byte[] manifest, Log log) {
        SegmentFiles segments = new SegmentFiles(disk, Path.of(""));
        Checkpoint checkpoint = Manifest.decode(manifestFile, manifest, segments);
        Catalog catalog = checkpoint.catalog();
        List<Commit> commits = new ArrayList<>();
        List<Damage> logDamage = log.read(catalog.commit(), commits);
        List<DataFile> files = new ArrayList<>();
        for (DictionaryFile dictionary : checkpoint.dictionaries()) {
            TableDefinition table = catalog.require(dictionary.tableId()).definition();
            files.add(DataFile.of(dictionary, Owner.of(catalog, table).in(table.schema(), dictionary.columnId())));
        }
        files.addAll(loggedSegments(catalog, commits, segments));
        files.addAll(segmentsNewestFirst(catalog));
        return new Image(checkpoint.databaseId(), manifest, catalog.commit(), commits, files, logDamage);
    }

    /** Where the commits come from. */
    interface Log {
        /** Adds the commits after one to a list, and returns the damage that it met. */
        List<Damage> read(long after, List<Commit> into);
    }

    long lastCommit() {
        return commits.isEmpty() ? checkpointCommit : commits.getLast().number();
    }

    /** The size of the manifest and the commits. */
    long ownBytes() {
        return manifest.length
                + commits.stream()
                        .mapToLong(commit -> commit.payload().remaining())
                        .sum();
    }

    /** Follows only the changes of schema, without which a record cannot be read. So it opens no segment. */
    private static List<DataFile> loggedSegments(Catalog checkpoint, List<Commit> commits, SegmentFiles segments) {
        List<DataFile> files = new ArrayList<>();
        Catalog catalog = checkpoint;
        for (Commit commit : commits) {
            List<Operation> operations = CommitRecord.read(commit.payload(), catalog, segments);
            List<Operation> schemaChanges =
                    operations.stream().filter(Image::changesSchemas).toList();
            catalog = Transition.prepare(catalog, commit.number(), schemaChanges, Instant.EPOCH)
                    .complete();
            for (Operation operation : operations) {
                if (operation instanceof Operation.Write write) {
                    Owner owner = Owner.of(catalog, write.table());
                    write.staged().forEach(part -> files.add(fileOf(part, write.table(), owner)));
                }
            }
        }
        return files;
    }

    /** A property counts, since a table may take its name once it is gone. */
    private static boolean changesSchemas(Operation operation) {
        return operation instanceof Operation.CreateTable
                || operation instanceof Operation.AlterTable
                || operation instanceof Operation.DropTable
                || operation instanceof Operation.SetProperty;
    }

    private static List<DataFile> segmentsNewestFirst(Catalog catalog) {
        NavigableMap<Long, DataFile> byId = new TreeMap<>();
        for (Table table : catalog.tables()) {
            Owner owner = Owner.of(catalog, table.definition());
            for (Partition partition : table.contents().all()) {
                partition.segments().forEach(part -> byId.put(part.id(), fileOf(part, table.definition(), owner)));
            }
        }
        return List.copyOf(byId.descendingMap().values());
    }

    private static DataFile fileOf(SegmentPart part, TableDefinition table, Owner owner) {
        return DataFile.of(part.segment(), owner.at(table.schema(), part.minTime()));
    }
}
