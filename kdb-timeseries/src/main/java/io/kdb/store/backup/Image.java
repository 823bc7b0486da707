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
import io.kdb.store.table.Table;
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
            files.add(DataFile.of(catalog.require(dictionary.tableId()).schema(), dictionary));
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
            List<Operation> schemaChanges = new ArrayList<>();
            for (Operation operation : CommitRecord.read(commit.payload(), catalog, segments)) {
                switch (operation) {
                    case Operation.Write write ->
                        write.staged()
                                .forEach(part ->
                                        files.add(DataFile.of(write.table().schema(), part)));
                    case Operation.CreateTable _,
                            Operation.AlterTable _,
                            Operation.DropTable _,
                            Operation.SetProperty _ -> schemaChanges.add(operation);
                    default -> {}
                }
            }
            catalog = Transition.prepare(catalog, commit.number(), schemaChanges, Instant.EPOCH)
                    .complete();
        }
        return files;
    }

    private static List<DataFile> segmentsNewestFirst(Catalog catalog) {
        NavigableMap<Long, DataFile> byId = new TreeMap<>();
        for (Table table : catalog.tables()) {
            for (Partition partition : table.contents().all()) {
                partition.segments().forEach(part -> byId.put(part.id(), DataFile.of(table.schema(), part)));
            }
        }
        return List.copyOf(byId.descendingMap().values());
    }
}
