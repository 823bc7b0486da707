package io.kdb.store.segment;

import io.kdb.store.io.StoreException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A segment's file in the address space. Every cursor and packed vector refers to its bytes, so once it has
 * {@linkplain #letGo let go} of them itself, the collector can tell when nobody reads it. Readers count nothing.
 */
final class Mapping {
    private final Mappings all;
    private final Arena arena;
    private final WeakReference<MemorySegment> bytes;
    private volatile @Nullable SegmentFile file;
    private volatile boolean isTrusted = true;
    private boolean closed;

    /** A time of {@link Mappings#now}. It only guides a choice, so threads may race here. */
    private int lastUse;

    Mapping(Mappings all, Arena arena, MemorySegment bytes, SegmentFile file) {
        this.all = all;
        this.arena = arena;
        this.bytes = new WeakReference<>(bytes);
        this.file = file;
        lastUse = all.now();
    }

    /** The file, unless it has been let go or is distrusted. */
    @Nullable
    SegmentFile use() {
        int now = all.now();
        if (lastUse != now) {
            lastUse = now;
        }
        return isTrusted ? file : null;
    }

    /** The file, opened again if it cannot be used as it is, unless its bytes are gone. */
    @Nullable
    SegmentFile revive(Function<MemorySegment, SegmentFile> opener) {
        SegmentFile known = use();
        if (known == null && bytes.get() instanceof MemorySegment stillRead) {
            known = opener.apply(stillRead);
            file = known;
            isTrusted = true;
        }
        return known;
    }

    /** Has the next reader open the same bytes again, and so check them. */
    void distrust() {
        isTrusted = false;
    }

    boolean isTrusted() {
        return isTrusted;
    }

    /** What is wrong, if the file is open and fails a check. */
    synchronized Optional<String> damageBy(Consumer<SegmentFile> check) {
        try {
            if (!closed && file instanceof SegmentFile open) {
                check.accept(open);
            }
            return Optional.empty();
        } catch (StoreException e) {
            distrust();
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    int idleTime() {
        return all.now() - lastUse;
    }

    void letGo() {
        file = null;
    }

    boolean isUnread() {
        return bytes.refersTo(null);
    }

    /** Unmaps the file, which briefly stops all threads. It may be called more than once. */
    void close() {
        all.remove(this);
        synchronized (this) {
            if (!closed) {
                closed = true;
                arena.close();
            }
        }
    }
}
