package io.kdb.sql.lake;

import io.kdb.sql.constraint.Generations;
import io.kdb.sql.view.MaterializedViews;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one file of the lake agree with the rows that its partition has in a snapshot. */
record PartitionExport(TableFolder folder, Layout layout, FileId id, PartitionRows rows) {
    /** What came of it. */
    sealed interface Outcome {}

    /** The lake agrees. */
    record Settled(boolean wroteFile) implements Outcome {}

    /** A file is in the way that may hold the only copy of some rows. */
    record Obstructed(String reason) implements Outcome {}

    Outcome run(Stamp stamp) {
        FileNote old = folder.find(id);
        List<FileNote> files = folder.filesOf(id.start());
        if (rows.count() == 0 || hasExpiredFile(files)) {
            if (old != null && !folder.isInherited(old)) {
                folder.remove(id);
            }
            return new Settled(false);
        }
        FileNote wanted = new FileNote(
                id, folder.lineage(), rows.columns(), rows.count(), 0, rows.fingerprint(), stamp.lasting(rows.table()));
        boolean isThere = old != null && old.hasContentOf(wanted) && folder.isIntact(old);
        if (obstacle(files, isThere) instanceof String reason) {
            return new Obstructed(reason);
        }
        if (old != null && isThere) {
            folder.describe(wanted.withBytes(old.bytes()));
        } else {
            folder.publish(wanted, rows::writeTo);
        }
        return new Settled(!isThere);
    }

    /** Rows come back to a view's expired partition only if it is built anew, and a second file would have them twice. */
    private boolean hasExpiredFile(List<FileNote> files) {
        return MaterializedViews.isComputedAnew(rows.table())
                && files.stream().anyMatch(file -> file.id().generation() < id.generation());
    }

    /** A replica or a restored copy that has caught up has at least the rows of the file that it inherited. */
    private @Nullable String obstacle(List<FileNote> files, boolean isThere) {
        if (folder.hasStrayFile(id)) {
            return layout.data(id) + " was not written by this server; move it away";
        }
        for (FileNote file : files) {
            boolean isRival = folder.isInherited(file) && file.id().generation() >= id.generation();
            boolean isCovered = file.id().equals(id)
                    && (isThere || (id.generation() == Generations.FIRST && file.rows() <= rows.count()));
            if (isRival && !isCovered) {
                return layout.data(file.id()) + " has " + file.rows() + " row(s) from this table's predecessor, which"
                        + " the " + rows.count()
                        + " of its partition here may not include; delete the file to put these"
                        + " in its place, or rename it to keep both";
            }
        }
        return null;
    }
}
