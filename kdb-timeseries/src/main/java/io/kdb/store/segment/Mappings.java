package io.kdb.store.segment;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the number of mapped segments, since Linux gives a process 65,530 mappings and a database may have more
 * segments. At the bound, the half that has been idle longest is let go, and a garbage collection shows which of those
 * nobody reads. Each new mapping then takes the place of one of them. A segment that is being read is never unmapped,
 * so readers can exceed the bound.
 */
final class Mappings {
    private static final int HALF_OF_THE_SYSTEMS_LIMIT = 32_000;

    /** An open segment takes a few KiB of the heap. */
    private static final int HEAP_BYTES_PER_MAPPING = 32 << 10;

    /** All databases of a process share the system's limit. */
    static final Mappings OF_PROCESS = new Mappings(Integer.getInteger("kdb.maxMappedSegments", (int)
            Math.min(HALF_OF_THE_SYSTEMS_LIMIT, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_MAPPING)));

    private final int bound;
    private final Set<Mapping> open = new HashSet<>();
    private final Deque<Mapping> unread = new ArrayDeque<>();
    private volatile int now;
    private int lastCollection;

    Mappings(int bound) {
        this.bound = Math.max(1, bound);
    }

    /** Maps a file, after making room for it. */
    @SuppressWarnings("MustBeClosedChecker") // The mapping closes the arena.
    Mapping map(Function<Arena, MemorySegment> mapper, Function<MemorySegment, SegmentFile> opener) {
        for (Mapping surplus = takeSurplus(); surplus != null; surplus = takeSurplus()) {
            surplus.close();
        }
        Arena arena = Arena.ofShared();
        try {
            MemorySegment bytes = mapper.apply(arena);
            return add(new Mapping(this, arena, bytes, opener.apply(bytes)));
        } catch (RuntimeException | Error e) {
            arena.close();
            throw e;
        }
    }

    /** A clock that ticks with each new mapping. It wraps around, so only differences have a meaning. */
    int now() {
        return now;
    }

    /**
     * See {@link Segment#findDamage}. Files that are cut short cost nothing to find. Failing that it reads until it finds
     * one, and begins with those that were read lately.
     */
    List<String> findDamage() {
        List<Mapping> all = all();
        List<String> cut = damageIn(all.stream(), SegmentFile::requireWhole).toList();
        if (!cut.isEmpty()) {
            return cut;
        }
        Map<Boolean, List<Mapping>> byTrust = all.stream().collect(Collectors.partitioningBy(Mapping::isTrusted));
        Stream<Mapping> suspects = Stream.of(true, false).map(byTrust::get).flatMap(List::stream);
        return damageIn(suspects, SegmentFile::verifyAgain).limit(1).toList();
    }

    private static Stream<String> damageIn(Stream<Mapping> mappings, Consumer<SegmentFile> check) {
        return mappings.flatMap(mapping -> mapping.damageBy(check).stream());
    }

    private synchronized List<Mapping> all() {
        return List.copyOf(open);
    }

    synchronized int size() {
        return open.size();
    }

    synchronized void remove(Mapping mapping) {
        open.remove(mapping);
    }

    private synchronized Mapping add(Mapping mapping) {
        open.add(mapping);
        now++;
        return mapping;
    }

    private synchronized @Nullable Mapping takeSurplus() {
        if (open.size() < bound) {
            return null;
        }
        // A collection that found everything in use is not repeated for each file.
        if (unread.isEmpty() && now - lastCollection > bound / 4) {
            findUnread();
        }
        return unread.poll();
    }

    private void findUnread() {
        record Idle(Mapping mapping, int time) {}
        open.stream()
                .map(mapping -> new Idle(mapping, mapping.idleTime()))
                .sorted(Comparator.comparingInt(Idle::time))
                .skip(bound / 2)
                .forEach(idle -> idle.mapping().letGo());
        System.gc();
        lastCollection = now;
        open.stream().filter(Mapping::isUnread).forEach(unread::add);
    }
}
