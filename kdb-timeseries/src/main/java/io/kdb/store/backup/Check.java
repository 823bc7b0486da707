package io.kdb.store.backup;

import io.kdb.store.format.DictionaryFile;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.segment.Segment;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The outcome of reading every byte that a database or a backup depends on. What a crash may leave is no damage: an
 * unfinished commit at the log's end, and files that nothing names.
 *
 * @param bytes how much was found sound
 * @param damage in the order of the files' paths
 */
public record Check(long bytes, List<Damage> damage) {
    public Check {
        damage = damage.stream().sorted(Comparator.comparing(Damage::file)).toList();
    }

    /** Checks a directory, which may be in use, and changes nothing. It fails if there is no database or backup. */
    public static Check of(Disk disk, Path directory) {
        BackupDirectory backup = new BackupDirectory(disk, directory);
        Source source = backup.exists() ? backup : DatabaseDirectory.require(disk, directory);
        Image image;
        try {
            image = source.image();
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.DAMAGED) {
                throw e;
            }
            return ofEachFileAlone(disk, source, damage(source.root(), e));
        }
        Sweep.Result result = new Sweep(disk, source, (_, _) -> {}).run(image);
        return new Check(result.bytes(), result.damage());
    }

    /** Without the root nothing says which files there should be, but each has checksums of its own. */
    private static Check ofEachFileAlone(Disk disk, Source source, Damage root) {
        List<Damage> damage = new ArrayList<>(List.of(root));
        long bytes = 0;
        for (Path directory : source.fileDirectories()) {
            for (Path file : disk.list(directory)) {
                try {
                    bytes += verifyAlone(disk, file);
                } catch (StoreException e) {
                    damage.add(damage(file, e));
                }
            }
        }
        if (source instanceof DatabaseDirectory database) {
            damage.addAll(database.logDamage());
        }
        return new Check(bytes, damage);
    }

    private static long verifyAlone(Disk disk, Path file) {
        if (file.toString().endsWith(".sym")) {
            DictionaryFile.verifyAlone(file, disk.read(file));
        } else if (file.toString().endsWith(".seg")) {
            try (Arena arena = Arena.ofConfined()) {
                Segment.verify(file, disk.map(file, arena), null);
            }
        } else {
            return 0;
        }
        return disk.size(file);
    }

    private static Damage damage(Path file, StoreException cause) {
        return new Damage(file, Owner.NONE, String.valueOf(cause.getMessage()));
    }
}
