package io.kdb.sql.session;

import io.kdb.sql.aggregate.Aggregates;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.view.retain.Retained;
import io.kdb.store.column.DataType;
import io.kdb.store.commit.CommitRecord;
import io.kdb.store.commit.Operation;
import io.kdb.store.commit.Transition;
import io.kdb.store.format.DictionaryFile;
import io.kdb.store.format.Manifest;
import io.kdb.store.format.SegmentFiles;
import io.kdb.store.io.Disk;
import io.kdb.store.log.CommitLog;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.segment.BlockEncodings;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Marks;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ticks off what some databases hold, among all that this build can store. */
final class StoredFeatures {
    private static final String LOGGED_SEGMENT = "a segment that the log names";
    private static final String LONG_RECORD = "a record that takes several entries";
    private static final String PENDING_SPAN = "a pending refresh in the manifest";
    private static final String LOGGED_DELETES = "a segment of deleted rows that the log names";
    private static final String SECOND_LOG_FOLDER = "a log in several folders";
    private static final String SECOND_DICTIONARY_FILE = "a dictionary in several files";
    private static final String LATER_TEXTS = "texts of a dictionary in the manifest";
    private static final int ENTRY_BYTES = 256 << 10;
    private static final Pattern CALL = Pattern.compile("(\\w+)\\(");

    private static final List<Object> NEVER_STORED = List.of(
            Operation.CatchUp.class,
            DataType.Kind.DATE,
            DataType.Kind.INTERVAL,
            DataType.Kind.ARRAY,
            DataType.Kind.RECORD,
            DataType.Kind.OBJECT_ID,
            DataType.Kind.NULL);

    private final Set<Object> found = new HashSet<>(NEVER_STORED);
    private Catalog catalog;

    List<Object> missing() {
        return Stream.<Stream<?>>of(
                        kindsOf(Operation.class),
                        Stream.of(LOGGED_SEGMENT, LOGGED_DELETES, LONG_RECORD, SECOND_LOG_FOLDER),
                        Stream.of(PENDING_SPAN, SECOND_DICTIONARY_FILE, LATER_TEXTS),
                        Stream.of(DataType.Kind.values()),
                        Stream.of(Partitioning.values()),
                        BlockEncodings.all(),
                        Stream.of(SavedView.Mode.values()),
                        Aggregates.all().stream().map(function -> retainedState(function.name())))
                .<Object>flatMap(features -> features)
                .filter(feature -> !found.contains(feature))
                .toList();
    }

    void addThoseOf(Path database) {
        try (SegmentFiles segments = new SegmentFiles(Disk.local(), database)) {
            catalog = new Manifest(Disk.local(), database, segments).readOrCreate(new Marks());
            addCheckpoint(new Snapshot(catalog, () -> {}));
            Manifest.decode(Manifest.fileIn(database), Manifest.content(Disk.local(), database), segments)
                    .dictionaries()
                    .forEach(this::addDictionary);
            addIf(Disk.local().list(Manifest.logDirectoryIn(database)).size() > 1, SECOND_LOG_FOLDER);
            CommitLog.read(
                    Disk.local(),
                    Manifest.logDirectoryIn(database),
                    catalog.commit(),
                    (commit, payload) -> addCommit(commit, payload, segments));
        }
    }

    private void addCheckpoint(Snapshot snapshot) {
        SavedView.all(snapshot).forEach(view -> found.add(view.mode()));
        for (Table table : catalog.tables()) {
            found.add(table.schema().partitioning());
            table.schema().types().forEach(type -> found.add(type.kind()));
            BlockEncodings.of(table).forEach(found::add);
            addIf(!table.pendingChanges().spans(catalog).isEmpty(), PENDING_SPAN);
            if (Retained.of(snapshot, table).rowCount() > 0) {
                CALL.matcher(table.schema().attributes().get("materialized_view"))
                        .results()
                        .forEach(call -> found.add(retainedState(call.group(1))));
            }
        }
    }

    private void addCommit(long commit, ByteBuffer payload, SegmentFiles segments) {
        addIf(payload.remaining() > ENTRY_BYTES, LONG_RECORD);
        List<Operation> operations = CommitRecord.read(payload, catalog, segments);
        for (Operation operation : operations) {
            found.add(operation.getClass());
            if (operation instanceof Operation.Write write) {
                addIf(!write.appended().staged().isEmpty(), LOGGED_SEGMENT);
                addIf(!write.deleted().staged().isEmpty(), LOGGED_DELETES);
            }
        }
        catalog = Transition.prepare(catalog, commit, operations, Instant.EPOCH).complete();
    }

    private void addDictionary(DictionaryFile file) {
        addIf(file.after() > 0, SECOND_DICTIONARY_FILE);
        addIf(!file.later().isEmpty(), LATER_TEXTS);
    }

    private void addIf(boolean isThere, String feature) {
        if (isThere) {
            found.add(feature);
        }
    }

    private static String retainedState(String aggregate) {
        return "a retained state of " + aggregate;
    }

    private static Stream<Class<?>> kindsOf(Class<?> type) {
        return type.isSealed()
                ? Arrays.stream(type.getPermittedSubclasses()).flatMap(StoredFeatures::kindsOf)
                : Stream.of(type);
    }
}
