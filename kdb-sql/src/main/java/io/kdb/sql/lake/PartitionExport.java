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

    /** @param isExpired whether the TTL may drop these rows as soon as the lake has them */
    Outcome run(Stamp stamp, boolean isExpired) {
        FileNote old = folder.find(id);
        List<FileNote> files = folder.filesOf(id.start());
        if (rows.count() == 0 || hasExpiredFile(files)) {
            if (old != null && !folder.isInherited(old)) {
                folder.remove(id);
            }
            return new Settled(false);
        }
        FileNote wanted = new FileNote(
                id,
                folder.lineage(),
                rows.columns(),
                rows.count(),
                0,
                rows.fingerprint(),
                stamp.lasting(rows.table()),
                rows.key(),
                isExpired);
        boolean isThere = old != null && old.hasContentOf(wanted) && folder.isIntact(old);
        if (obstacle(files, isThere) instanceof String reason) {
            return new Obstructed(reason);
        }
        if (old != null && isThere && old.key().equals(wanted.key())) {
            folder.describe(wanted.withBytes(old.bytes()));
            return new Settled(false);
        }
        folder.publish(wanted, rows::writeTo);
        return new Settled(true);
    }

    /** Rows come back to a view's expired partition only if it is built anew, and a second file would have them twice. */
    private boolean hasExpiredFile(List<FileNote> files) {
        return MaterializedViews.isComputedAnew(rows.table())
                && files.stream().anyMatch(file -> isEarlier(file) || (folder.isInherited(file) && file.isExpired()));
    }

    private boolean isEarlier(FileNote file) {
        return file.id().generation() < id.generation();
    }

    /**
     * A replica or a restored copy that has caught up has at least the rows of the file that it inherited, unless those
     * have expired. An earlier generation does not show that rows are late, since a TTL also raises that of times which
     * the table never had. Only a file of its own or one with the same rows does.
     */
    private @Nullable String obstacle(List<FileNote> files, boolean isThere) {
        if (folder.hasStrayFile(id)) {
            return layout.data(id) + " was not written by this server; move it away";
        }
        boolean followsEarlier = isThere || !files.stream().allMatch(folder::isInherited);
        for (FileNote file : files) {
            boolean isRival = folder.isInherited(file) && !(isEarlier(file) && followsEarlier);
            boolean hasCaughtUp =
                    id.generation() == Generations.FIRST && !file.isExpired() && file.rows() <= rows.count();
            boolean isCovered = file.id().equals(id) && (isThere || hasCaughtUp);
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
