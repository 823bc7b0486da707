package io.kdb.store.backup;

import io.kdb.store.format.CheckedFile;
import io.kdb.store.format.Decoder;
import io.kdb.store.format.Manifest;
import io.kdb.store.io.Disk;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A backup. One rename of its root replaces it by the next.
 *
 * <pre>
 * backup.kdb                      bytes  the manifest;  list of commits:  long  number;  bytes  record
 * files-DATABASE/CHECKSUM-NAME    each segment and dictionary
 * </pre>
 */
record BackupDirectory(Disk disk, Path directory) implements Source {
    static final Pattern FILES_NAME = Pattern.compile("files-[0-9a-f-]{36}");

    private static final CheckedFile FORMAT = new CheckedFile("backup", "KDBB");

    /** Whether a backup was at least begun here. */
    boolean exists() {
        return !disk.exists(Manifest.fileIn(directory))
                && (disk.exists(root()) || !fileDirectories().isEmpty());
    }

    @Override
    public Path root() {
        return directory.resolve(Manifest.BACKUP);
    }

    @Override
    public Image image() {
        Decoder in = FORMAT.body(root(), FORMAT.content(disk, root()));
        ByteBuffer stored = in.getBytes();
        byte[] manifest = new byte[stored.remaining()];
        stored.get(manifest);
        return Image.of(disk, root(), manifest, (_, commits) -> {
            commits.addAll(in.getList(() -> new Image.Commit(in.getLong(), in.getBytes())));
            return List.of();
        });
    }

    @Override
    public Path pathOf(Image image, DataFile file) {
        return filesOf(image.databaseId()).resolve(file.uniqueName());
    }

    /** The name tells whose backup this is, even before the first is finished or after its root is damaged. */
    Path filesOf(UUID databaseId) {
        return directory.resolve("files-" + databaseId);
    }

    @Override
    public List<Path> fileDirectories() {
        return !disk.exists(directory)
                ? List.of()
                : disk.list(directory).stream()
                        .filter(entry -> FILES_NAME
                                .matcher(String.valueOf(entry.getFileName()))
                                .matches())
                        .toList();
    }

    /** Durably makes an image the backup. Its files are in place and synced. */
    void publish(Image image) {
        FORMAT.replace(disk, root(), out -> {
            out.room(image.ownBytes()
                    + (Long.BYTES + Integer.BYTES) * (image.commits().size() + 1L));
            out.putBytes(ByteBuffer.wrap(image.manifest()))
                    .putList(
                            image.commits(),
                            commit -> out.putLong(commit.number()).putBytes(commit.payload()));
        });
    }
}
