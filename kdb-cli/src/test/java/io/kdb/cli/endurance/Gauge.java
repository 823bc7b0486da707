package io.kdb.cli.endurance;

import java.util.List;

/** Something that a server holds, and that must not grow under a steady load. */
enum Gauge {
    /** What is live after a full collection. */
    HEAP_KIB(4 << 10),
    /** Resident anonymous memory. All of the heap is resident from the start, so any growth is native. */
    RESIDENT_KIB(16 << 10),
    /** Direct buffers, arenas and Chronicle's memory. */
    OFF_HEAP_KIB(1 << 10),
    MAPPINGS(150),
    THREADS(8),
    OPEN_FILES(10),
    /** Its files grow by 2 MiB at a time. */
    LOG_KIB(5 << 10),
    DIRECTORY_KIB(8 << 10);

    /** How much the medians of two stretches of a flat series may differ. */
    private final long noise;

    Gauge(long noise) {
        this.noise = noise;
    }

    boolean grows(List<Long> series) {
        return growth(series) > noise;
    }

    /**
     * From the median of a series' first third to that of its last. Medians see through a spike, and through the teeth that
     * checkpoints cut.
     */
    static long growth(List<Long> series) {
        int third = series.size() / 3;
        return median(series.subList(series.size() - third, series.size())) - median(series.subList(0, third));
    }

    private static long median(List<Long> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
