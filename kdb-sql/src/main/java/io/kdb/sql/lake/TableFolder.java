package io.kdb.sql.lake;

import io.kdb.sql.constraint.Generations;
import io.kdb.sql.view.MaterializedViews;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Encoder;
import io.kdb.store.io.Disk;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One server's files of one table, and their notes. After a failure it must be opened again. For one thread. */
final class TableFolder {
    private final Disk disk;
    private final Notes notes;
    private final Claim claim;
    private final Layout layout;
    private final NavigableMap<FileId, FileNote> files = new TreeMap<>();
    private final TableNote note;

    /**
     * Whose the folder is.
     *
     * @param tenure that of the {@link Claim}
     * @param meaning the table's partitioning, and a view's query
     * @param lineage random, and new whenever the folder passes to another table, even one that stands in for the last
     */
    private record TableNote(long tenure, int tableId, String meaning, long lineage) {
        static TableNote read(Decoder in) {
            return new TableNote(in.getLong(), in.getInt(), in.getText(), in.getLong());
        }

        void write(Encoder out) {
            out.putLong(tenure).putInt(tableId).putText(meaning).putLong(lineage);
        }
    }

    /** Opens the folder for a table, or makes it. */
    TableFolder(Disk disk, Claim claim, Layout layout, Table table) {
        this.disk = disk;
        this.claim = claim;
        this.layout = layout;
        notes = new Notes(disk);
        note = takeFor(table, claim.verify());
        // A process that was killed may have made folders and notes, and not synced them.
        disk.syncParents(layout.folder());
        disk.syncDirectory(layout.folder());
        Map<Columns, Columns> shared = new HashMap<>();
        disk.list(layout.folder()).stream()
                .filter(layout::isPartition)
                .forEach(partition -> readNotes(partition, columns -> shared.computeIfAbsent(columns, _ -> columns)));
        Generations generations = Generations.of(table.schema());
        files.values().removeIf(file -> !mirrors(file, generations) && !disk.exists(layout.data(file.id())));
    }

    /** Whether the folder is still there, and the name has not changed hands. */
    boolean isStillOpen() {
        return claim.verify() == note.tenure() && note.equals(notes.read(layout.tableNote(), TableNote::read));
    }

    long lineage() {
        return note.lineage();
    }

    /** The files that follow the table's rows. */
    List<FileNote> mirrors(Generations generations) {
        return files.values().stream()
                .filter(file -> mirrors(file, generations))
                .toList();
    }

    /** The columns of the other files: those that a TTL has left, and those of a predecessor. */
    List<Columns> stayingColumns(Generations generations) {
        return files.values().stream()
                .filter(file -> !mirrors(file, generations))
                .map(FileNote::columns)
                .distinct()
                .toList();
    }

    @Nullable
    FileNote find(FileId id) {
        return files.get(id);
    }

    /** The files of all generations of a partition that someone has not removed. */
    List<FileNote> filesOf(long start) {
        Collection<FileNote> all = files.subMap(new FileId(start, Long.MIN_VALUE), new FileId(start, Long.MAX_VALUE))
                .values();
        return all.stream().filter(file -> disk.exists(layout.data(file.id()))).toList();
    }

    /** Whether someone has put a file where this server would write one. */
    boolean hasStrayFile(FileId id) {
        return !files.containsKey(id) && disk.exists(layout.data(id));
    }

    boolean isInherited(FileNote file) {
        return file.lineage() != note.lineage();
    }

    boolean isIntact(FileNote file) {
        Path data = layout.data(file.id());
        return disk.exists(data) && disk.size(data) == file.bytes();
    }

    /** Writes a file, and puts it in the place of any with its id in one step. */
    void publish(FileNote file, Consumer<Disk.Output> content) {
        Path partition = layout.folder(file.id().start());
        disk.createDirectories(partition);
        try {
            long bytes = writeDraft(partition, content);
            claim.advance(note.tenure());
            write(file.inDoubt());
            disk.rename(Layout.draftIn(partition), layout.data(file.id()));
            disk.syncDirectory(partition);
            write(file.withBytes(bytes));
        } finally {
            tidy(partition);
        }
    }

    void describe(FileNote file) {
        if (!file.equals(files.get(file.id()))) {
            write(file);
        }
    }

    /**
     * Notes as expired just the files whose rows a TTL has dropped, and those before a horizon, whose rows it is about to.
     * The notes of a predecessor stay as they are.
     */
    void noteExpiries(Generations generations, long horizon) {
        Predicate<FileId> hasExpired = id -> id.start() < horizon || !id.isCurrent(generations);
        files.values().stream()
                .filter(file -> !isInherited(file) && file.isExpired() != hasExpired.test(file.id()))
                .filter(file -> disk.exists(layout.data(file.id())))
                .toList()
                .forEach(file -> write(file.withExpired(!file.isExpired())));
    }

    void remove(FileId id) {
        Path partition = layout.folder(id.start());
        claim.advance(note.tenure());
        if (disk.exists(partition)) {
            disk.delete(layout.data(id));
            disk.syncDirectory(partition);
            disk.delete(layout.note(id));
            tidy(partition);
        }
        files.remove(id);
    }

    private boolean mirrors(FileNote file, Generations generations) {
        return !isInherited(file) && file.id().isCurrent(generations);
    }

    private void readNotes(Path partition, UnaryOperator<Columns> share) {
        disk.list(partition).stream()
                .filter(file -> file.toString().endsWith(Layout.NOTE_ENDING))
                .flatMap(file -> Stream.ofNullable(notes.read(file, in -> FileNote.read(in, share))))
                .forEach(file -> files.put(file.id(), file));
        tidy(partition);
    }

    private void write(FileNote file) {
        notes.write(layout.note(file.id()), file::write);
        files.put(file.id(), file);
    }

    private long writeDraft(Path partition, Consumer<Disk.Output> content) {
        try (Disk.Output out = disk.create(Layout.draftIn(partition))) {
            content.accept(out);
            out.sync();
            return out.position();
        }
    }

    /** Removes what a failure has left, and the folder too if that was all. */
    private void tidy(Path partition) {
        disk.delete(Layout.draftIn(partition));
        if (disk.list(partition).isEmpty()) {
            disk.delete(partition);
        }
    }

    /**
     * A table that stands in for the folder's last one inherits its files: the same table in the database that took the
     * name over, or a view with the same query. Any other starts with none.
     */
    private TableNote takeFor(Table table, long tenure) {
        boolean isView = MaterializedViews.isView(table);
        String meaning = table.schema().partitioning() + (isView ? " " + MaterializedViews.query(table) : "");
        TableNote old = notes.read(layout.tableNote(), TableNote::read);
        if (old != null && old.tenure() == tenure && old.tableId() == table.id()) {
            return old;
        }
        claim.advance(tenure);
        if (old != null && !(old.meaning().equals(meaning) && (isView || old.tenure() != tenure))) {
            setAside();
        }
        TableNote fresh = new TableNote(
                tenure, table.id(), meaning, ThreadLocalRandom.current().nextLong());
        disk.createDirectories(layout.folder());
        notes.write(layout.tableNote(), fresh::write);
        return fresh;
    }

    private void setAside() {
        Path former = IntStream.iterate(1, number -> number + 1)
                .mapToObj(layout::formerFolder)
                .filter(folder -> !disk.exists(folder))
                .findFirst()
                .orElseThrow();
        Path parent = Objects.requireNonNull(former.getParent());
        disk.createDirectories(parent);
        disk.rename(layout.folder(), former);
        disk.syncDirectory(parent);
    }
}
