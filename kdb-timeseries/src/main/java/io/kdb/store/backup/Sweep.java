package io.kdb.store.backup;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Verifies every file of one image of a source, whose owner may meanwhile replace any of them.
 *
 * <p>Files are mapped many at a time, the newest first, and a mapped file outlives its deletion. One that went sooner is
 * no damage if a later image does not name it. The sweep then goes on with that image, of which little is left to read.
 */
final class Sweep {
    static final int MAX_ATTEMPTS = 1000;

    private static final int MAPPED_AT_ONCE = 4096;

    /** What is done with the files. Each comes at most once. */
    interface Visitor {
        /** Takes content that has been verified. */
        void visit(DataFile file, MemorySegment content);
    }

    /** The image that was read to its end, with its size and all its damage. */
    record Result(Image image, long bytes, List<Damage> damage) {
        Result requireSound() {
            if (!damage.isEmpty()) {
                throw new StoreException(
                        StoreException.Kind.DAMAGED, damage.getFirst().message() + "; kdb check lists all the damage");
            }
            return this;
        }
    }

    private final Disk disk;
    private final Source source;
    private final Visitor visitor;

    // Both by the files' unique names.
    private final Map<String, Long> sizes = new HashMap<>();
    private final Map<String, Damage> failures = new HashMap<>();

    Sweep(Disk disk, Source source, Visitor visitor) {
        this.disk = disk;
        this.source = source;
        this.visitor = visitor;
    }

    static StoreException tooBusy(Source source) {
        return new StoreException(
                StoreException.Kind.IO, source.root() + " is replaced faster than it can be read; try again");
    }

    /** Counts a file as sound, with no need to read it in the source. */
    void skip(DataFile file, long bytes) {
        sizes.put(file.uniqueName(), bytes);
    }

    /** Starts from an image of the source, which need not be the newest. */
    Result run(Image first) {
        Image image = first;
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            read(image);
            List<String> failed = namesIn(image).stream()
                    .filter(failures::containsKey)
                    .sorted()
                    .toList();
            Image later = failed.isEmpty() ? image : source.image();
            if (namesIn(later).containsAll(failed)) {
                return result(image, failed);
            }
            image = later;
        }
        throw tooBusy(source);
    }

    private void read(Image image) {
        List<DataFile> unread = image.files().stream()
                .filter(file -> !sizes.containsKey(file.uniqueName()) && !failures.containsKey(file.uniqueName()))
                .toList();
        for (int from = 0; from < unread.size(); from += MAPPED_AT_ONCE) {
            readTogether(image, unread.subList(from, Math.min(unread.size(), from + MAPPED_AT_ONCE)));
        }
    }

    private void readTogether(Image image, List<DataFile> files) {
        try (Arena arena = Arena.ofConfined()) {
            Map<DataFile, MemorySegment> mapped = new LinkedHashMap<>();
            for (DataFile file : files) {
                attempt(image, file, path -> mapped.put(file, file.map(disk, path, arena)));
            }
            mapped.forEach((file, content) -> {
                if (attempt(image, file, path -> file.verifier().accept(path, content))) {
                    visitor.visit(file, content);
                    sizes.put(file.uniqueName(), content.byteSize());
                }
            });
        }
    }

    private boolean attempt(Image image, DataFile file, Consumer<Path> reading) {
        Path path = source.pathOf(image, file);
        try {
            reading.accept(path);
            return true;
        } catch (StoreException e) {
            failures.put(file.uniqueName(), new Damage(path, file.owner(), String.valueOf(e.getMessage())));
            return false;
        }
    }

    private Result result(Image image, List<String> failed) {
        List<Damage> damage = new ArrayList<>(image.logDamage());
        failed.forEach(name -> damage.add(Objects.requireNonNull(failures.get(name))));
        long bytes = namesIn(image).stream()
                .mapToLong(name -> sizes.getOrDefault(name, 0L))
                .sum();
        return new Result(image, image.ownBytes() + bytes, damage);
    }

    private static Set<String> namesIn(Image image) {
        return image.files().stream().map(DataFile::uniqueName).collect(Collectors.toSet());
    }
}
