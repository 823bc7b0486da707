package io.kdb.store.format;

import io.kdb.store.io.Disk;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The dictionary files, {@code symbols/TABLE-COLUMN-COUNT.sym}. Each is a list of the texts with the codes from 1 to
 * COUNT. A dictionary only grows, so one that has not changed keeps its name and is not written again.
 */
final class Dictionaries {
    private static final CheckedFile FILE = new CheckedFile("dictionary", "KDBD");
    private static final Pattern NAME = Pattern.compile("[0-9]+-[0-9]+-[0-9]+\\.sym");

    private final Disk disk;
    private final Path directory;

    /** The files that a manifest on disk may refer to. Any other may be torn, or from before a crash. */
    private final Set<Path> intact = new HashSet<>();

    Dictionaries(Disk disk, Path database) {
        this.disk = disk;
        directory = database.resolve("symbols");
    }

    void createDirectory() {
        disk.createDirectories(directory);
    }

    List<String> read(Table table, int column, int count) {
        Path file = path(table, column, count);
        Decoder in = FILE.read(disk, file);
        List<String> texts = in.getList(in::getText);
        if (texts.size() != count) {
            throw FILE.damaged(file, "it has " + texts.size() + " symbols instead of " + count);
        }
        intact.add(file);
        return texts;
    }

    /** Makes the catalog's dictionaries durable, and returns their files. */
    Set<Path> write(Catalog catalog) {
        Set<Path> files = new HashSet<>();
        for (Table table : catalog.tables()) {
            for (int column = 0; column < table.schema().columns().size(); column++) {
                if (table.symbolCount(column) > 0) {
                    files.add(write(table, column));
                }
            }
        }
        if (!intact.containsAll(files)) {
            disk.syncDirectory(directory);
            intact.addAll(files);
        }
        return files;
    }

    void deleteAllBut(Set<Path> files) {
        intact.retainAll(files);
        for (Path file : disk.list(directory)) {
            if (!files.contains(file)
                    && NAME.matcher(file.getFileName().toString()).matches()) {
                disk.delete(file);
            }
        }
    }

    private Path write(Table table, int column) {
        int count = table.symbolCount(column);
        Path file = path(table, column, count);
        if (!intact.contains(file)) {
            FILE.write(disk, file, out -> out.putList(table.definition().texts(column, 0, count), out::putText));
        }
        return file;
    }

    private Path path(Table table, int column, int count) {
        return directory.resolve(
                table.id() + "-" + table.schema().columns().get(column).id() + "-" + count + ".sym");
    }
}
