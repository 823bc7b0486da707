package io.kdb.sql.session;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a release stored, in a folder of {@code compatibility/databases}.
 *
 * <pre>
 * make.sql      the script that the release ran
 * stored.zip    the database as a kill would then have left it, and a backup of that
 * open.sql      its answers, and further writes
 * written.sql   the answers after those
 * </pre>
 */
public record Release(String name) {
    static final String DATABASE = "database";
    static final String BACKUP = "backup";

    private static final Path ALL = Path.of("..", "compatibility", "databases");

    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(ALL)) {
            return folders.map(folder -> new Release(folder.getFileName().toString()))
                    .toList();
        }
    }

    List<SqlFile.Step> script(String file) throws IOException {
        return SqlFile.parse(Files.readAllLines(ALL.resolve(name).resolve(file)));
    }

    boolean isPacked() {
        return Files.exists(archive());
    }

    /** Packs the {@link #DATABASE} and the {@link #BACKUP} in a directory. */
    void pack(Path directory) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(archive(), Map.of("create", true))) {
            copy(directory.resolve(DATABASE), zip.getPath(DATABASE));
            copy(directory.resolve(BACKUP), zip.getPath(BACKUP));
        }
    }

    /** Makes a copy of the {@link #DATABASE} or the {@link #BACKUP} in a directory, and returns it. */
    Path unpack(String part, Path directory) throws IOException {
        Path copy = directory.resolve(name + "-" + part);
        try (FileSystem zip = FileSystems.newFileSystem(archive())) {
            copy(zip.getPath(part), copy);
        }
        return copy;
    }

    private Path archive() {
        return ALL.resolve(name).resolve("stored.zip");
    }

    /** Leaves out the lock, and the ballast that a nearly full disk gets. */
    public static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.filter(each -> !each.endsWith("lock") && !each.endsWith("reserve"))
                    .toList()) {
                Files.copy(path, to.resolve(from.relativize(path).toString()));
            }
        }
    }
}
