package io.kdb.store.format;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/**
 * Owns a database's {@link DictionaryFile}s. A dictionary only grows, so just its last file is ever written again.
 * Not even that is if a file could not be read, so that a sound copy can still take its place.
 */
final class Dictionaries {
    static final int TEXTS_PER_FILE = 1 << 16;

    private record Stretch(int tableId, int columnId, int after) {}

    private final Disk disk;
    private final Path database;
    private final Path directory;

    /** The newest durable file of each stretch of codes. Any other may be torn, or from before a crash. */
    private final Map<Stretch, DictionaryFile> durable = new HashMap<>();

    Dictionaries(Disk disk, Path database) {
        this.disk = disk;
        this.database = database;
        directory = DictionaryFile.directoryIn(database);
    }

    /** Adds the next file to a table's dictionary. If it cannot be read, only what needs its texts fails. */
    Table load(Table table, DictionaryFile dictionary) {
        remember(dictionary);
        int column = table.schema().indexOfId(dictionary.columnId());
        Path file = dictionary.pathIn(database);
        Table loaded;
        try {
            loaded = table.withSymbols(column, dictionary.texts(file, DictionaryFile.FORMAT.content(disk, file)));
        } catch (StoreException e) {
            if (e.kind() != StoreException.Kind.DAMAGED) {
                throw e;
            }
            String message = String.valueOf(e.getMessage());
            LoggerFactory.getLogger(Dictionaries.class).warn("Cannot read a SYMBOL column: {}", message);
            loaded = table.withLostSymbols(
                    column, dictionary.last() - dictionary.after(), () -> new StoreException(e.kind(), message));
        }
        return loaded.withSymbols(column, dictionary.later());
    }

    /** Makes the catalog's dictionaries durable. */
    List<DictionaryFile> write(Catalog catalog) {
        List<DictionaryFile> files = new ArrayList<>();
        for (Table table : catalog.tables()) {
            for (int column = 0; column < table.schema().columns().size(); column++) {
                files.addAll(write(table, column));
            }
        }
        if (!Set.copyOf(durable.values()).containsAll(files)) {
            disk.syncDirectory(directory);
            files.forEach(this::remember);
        }
        return files;
    }

    void deleteAllBut(List<DictionaryFile> files) {
        durable.clear();
        files.forEach(this::remember);
        Set<Path> kept = files.stream().map(file -> file.pathIn(database)).collect(Collectors.toSet());
        for (Path file : disk.list(directory)) {
            if (!kept.contains(file)
                    && DictionaryFile.NAME
                            .matcher(file.getFileName().toString())
                            .matches()) {
                disk.delete(file);
            }
        }
    }

    private List<DictionaryFile> write(Table table, int column) {
        int columnId = table.schema().columns().get(column).id();
        int count = table.symbolCount(column);
        List<DictionaryFile> files = new ArrayList<>();
        for (int after = 0; after < count; after += TEXTS_PER_FILE) {
            int last = Math.min(count, after + TEXTS_PER_FILE);
            DictionaryFile known = durable.get(new Stretch(table.id(), columnId, after));
            if (known != null && (known.last() == last || table.symbols(column).hasLostTexts())) {
                files.add(known.followedBy(List.of()));
            } else if (!table.symbols(column).hasLostTexts()) {
                files.add(write(table, column, after, last));
            }
        }
        if (!files.isEmpty()) {
            DictionaryFile end = files.removeLast();
            files.add(end.followedBy(table.definition().texts(column, end.last(), count)));
        }
        return files;
    }

    private DictionaryFile write(Table table, int column, int after, int last) {
        int columnId = table.schema().columns().get(column).id();
        int checksum = DictionaryFile.FORMAT.write(
                disk,
                DictionaryFile.path(database, table.id(), columnId, last),
                out -> out.putList(table.definition().texts(column, after, last), out::putText));
        return new DictionaryFile(table.id(), columnId, after, last, checksum, List.of());
    }

    private void remember(DictionaryFile file) {
        durable.put(new Stretch(file.tableId(), file.columnId(), file.after()), file);
    }
}
