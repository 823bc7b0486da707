package io.kdb.store.format;

import io.kdb.store.column.Batch;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.segment.DeletedRows;
import io.kdb.store.segment.Segment;
import io.kdb.store.segment.SegmentHeader;
import io.kdb.store.segment.SegmentInfo;
import io.kdb.store.segment.SegmentWriter;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.SegmentPart;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Owns a database's segment files, {@code segments/ID.seg}. A new file belongs to whoever wrote it, who must discard it
 * unless it is adopted into the catalog. An adopted one goes when a checkpoint has left it out and no snapshot has it.
 */
public final class SegmentFiles implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("([0-9]{1,18})\\.seg");

    private final Disk disk;
    private final Path directory;
    private final Map<Long, Segment> open = new HashMap<>();
    private final Set<Long> adopted = new HashSet<>();
    private final Set<Path> undeleted = new HashSet<>();
    private long nextId;
    private boolean closed;

    public SegmentFiles(Disk disk, Path database) {
        this.disk = disk;
        directory = directoryIn(database);
    }

    public static Path directoryIn(Path database) {
        return database.resolve("segments");
    }

    /**
     * Writes the rows of one partition as a new segment, and syncs its bytes. A failed sync may lose them, so it is done
     * while the caller still has the rows.
     */
    public SegmentPart write(RowLayout layout, Batch rows) {
        long id = newId();
        Batch columns = new Batch(rows.size(), Arrays.copyOf(rows.columns(), rows.columns().length - 1));
        try {
            SegmentInfo info = SegmentWriter.write(disk, path(id), layout.schema(), columns, layout.arrivals(rows));
            try (Disk.Editor file = disk.edit(path(id))) {
                file.sync();
            }
            return register(id, info, DeletedRows.NONE);
        } catch (RuntimeException | Error e) {
            delete(path(id));
            throw e;
        }
    }

    /** Makes the names of all segments durable. */
    public void syncNames() {
        disk.syncDirectory(directory);
    }

    /** Puts all that is needed to use a segment without opening its file. */
    public static void writeReference(Encoder out, SegmentPart part) {
        SegmentInfo info = part.segment().info();
        out.putLong(part.id())
                .putInt(info.rows())
                .putLong(info.minTime())
                .putLong(info.maxTime())
                .putLong(info.bytes())
                .putInt(info.checksum());
        part.deleted().write(out.room(part.deleted().encodedBytes()));
    }

    /** Adopts the segment that the manifest or the log refers to. */
    public SegmentPart readReference(Decoder in) {
        long id = in.getLong();
        SegmentInfo info = new SegmentInfo(in.getInt(), in.getLong(), in.getLong(), in.getLong(), in.getInt());
        SegmentPart part = register(id, info, DeletedRows.read(in.buffer(), info.rows()));
        adopt(part);
        return part;
    }

    public synchronized void adopt(SegmentPart part) {
        adopted.add(part.id());
    }

    /** The ids of the adopted segments that have not been given up. */
    public synchronized Set<Long> adopted() {
        return new HashSet<>(adopted);
    }

    /** Notes that some adopted segments are only waiting to be deleted. */
    public synchronized void giveUp(Set<Long> ids) {
        adopted.removeAll(ids);
    }

    /** Unmaps and deletes a segment that nobody reads, unless it is adopted. */
    public void discard(long id) {
        Segment segment;
        synchronized (this) {
            segment = adopted.contains(id) ? null : open.remove(id);
        }
        if (segment != null) {
            segment.release();
            delete(segment.path());
        }
    }

    /** Has every segment checked again when it is next read. */
    public synchronized void distrustAll() {
        open.values().forEach(Segment::distrust);
    }

    /** Fails if a newer release has written segments here. Ids only grow, so the last file tells. */
    public void refuseNewer() {
        disk.list(directory).stream()
                .map(file -> NAME.matcher(file.getFileName().toString()))
                .filter(Matcher::matches)
                .mapToLong(name -> Long.parseLong(name.group(1)))
                .max()
                .ifPresent(id -> SegmentHeader.refuseNewer(disk, path(id)));
    }

    /** Deletes what a crash left: the files that neither the manifest nor the log refers to. */
    public synchronized void deleteOrphans() {
        for (Path file : disk.list(directory)) {
            Matcher name = NAME.matcher(file.getFileName().toString());
            if (name.matches() && !open.containsKey(Long.parseLong(name.group(1)))) {
                skipIdsTo(Long.parseLong(name.group(1)) + 1);
                delete(file);
            }
        }
    }

    /** Moves the other segments, durably, to where a database in another directory would have them. */
    public void moveAllBut(Set<Long> kept, Path database) {
        Path target = directoryIn(database);
        disk.createDirectories(target);
        for (Path file : disk.list(directory)) {
            Matcher name = NAME.matcher(file.getFileName().toString());
            if (name.matches() && !kept.contains(Long.parseLong(name.group(1)))) {
                disk.rename(file, target.resolve(file.getFileName()));
            }
        }
        disk.syncDirectory(target);
        syncNames();
    }

    /** Tries again to delete the files that would not go. */
    public void deleteLeftovers() {
        List<Path> leftovers;
        synchronized (this) {
            leftovers = List.copyOf(undeleted);
            undeleted.clear();
        }
        leftovers.forEach(this::delete);
    }

    /** Nothing needs the file any more, so a failure is nobody's error. */
    private void delete(Path file) {
        try {
            disk.delete(file);
        } catch (StoreException e) {
            synchronized (this) {
                undeleted.add(file);
            }
        }
    }

    synchronized long nextId() {
        return nextId;
    }

    synchronized void skipIdsTo(long next) {
        nextId = Math.max(nextId, next);
    }

    @Override
    public synchronized void close() {
        closed = true;
        open.values().forEach(Segment::release);
        open.clear();
    }

    private synchronized long newId() {
        if (closed) {
            throw new StoreException(
                    StoreException.Kind.CLOSED, "cannot write to " + directory + ": the database is closed");
        }
        return nextId++;
    }

    private synchronized SegmentPart register(long id, SegmentInfo info, DeletedRows deleted) {
        Segment segment = new Segment(disk, path(id), info);
        open.put(id, segment);
        skipIdsTo(id + 1);
        return new SegmentPart(id, segment, deleted);
    }

    private Path path(long id) {
        return directory.resolve(id + ".seg");
    }
}
