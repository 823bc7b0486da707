package io.kdb.store.segment;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.BatchCursor;
import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.ScanSpec;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MappingsTest {
    private static final int BOUND = 16;

    private final Mappings mappings = new Mappings(BOUND);
    private final TradingDay day = new TradingDay(100);
    private final List<Segment> segments = new ArrayList<>();
    private List<List<Object>> rows;

    @BeforeEach
    void openOneFileManyTimes(@TempDir Path directory) {
        Segment written = day.write(directory.resolve("day"));
        rows = RandomTable.drain(scan(written));
        written.release();
        for (int i = 0; i < 3 * BOUND; i++) {
            segments.add(new Segment(Disk.local(), written.path(), written.info(), mappings));
        }
    }

    @AfterEach
    void releasingUnmapsAll() {
        segments.forEach(Segment::release);
        assertThat(mappings.size()).isZero();
    }

    @Test
    void readsMoreSegmentsThanItMaps() {
        for (int pass = 0; pass < 2; pass++) {
            for (Segment segment : segments) {
                assertThat(RandomTable.drain(scan(segment))).isEqualTo(rows);
                assertThat(mappings.size()).isLessThanOrEqualTo(BOUND);
            }
        }
    }

    @Test
    void theDefaultBoundKeepsWithinWhatLinuxAllows() {
        Segment model = segments.getFirst();
        List<Segment> many = Stream.generate(() -> new Segment(Disk.local(), model.path(), model.info()))
                .limit(70_000)
                .toList();
        try {
            many.forEach(Segment::verify);
            assertThat(Mappings.OF_PROCESS.size()).isLessThan(65_530);
        } finally {
            many.forEach(Segment::release);
        }
    }

    @Test
    void aSegmentInSteadyUseIsMappedOnce() {
        for (Segment segment : segments) {
            segment.verify();
            segments.getFirst().verify();
        }
        assertThat(mappings.now()).isEqualTo(segments.size());
    }

    @Test
    void openCursorsKeepTheirSegmentsPastTheBound() {
        List<BatchCursor> first = segments.stream().map(this::scan).toList();
        List<BatchCursor> second = segments.stream().map(this::scan).toList();

        assertThat(mappings.now()).as("files mapped").isEqualTo(segments.size());
        assertThat(first)
                .allSatisfy(cursor -> assertThat(RandomTable.drain(cursor)).isEqualTo(rows));
        assertThat(second)
                .allSatisfy(cursor -> assertThat(RandomTable.drain(cursor)).isEqualTo(rows));
    }

    @Test
    void threadsDoNotUnmapWhatOthersRead() {
        IntStream.range(0, 4).parallel().forEach(thread -> {
            for (int i = 0; i < segments.size(); i++) {
                Segment segment = segments.get(i * (2 * thread + 1) % segments.size());
                assertThat(RandomTable.drain(scan(segment))).isEqualTo(rows);
            }
        });
    }

    @Test
    void theFileBehindAFaultIsFoundAndTrustedNoLonger() {
        Segment segment = segments.getFirst();
        scan(segment);
        assertThat(mappings.findDamage()).isEmpty();

        try (Disk.Editor file = Disk.local().edit(segment.path())) {
            file.write(SegmentHeader.BYTES, ByteBuffer.allocate(64));
        }

        assertThat(mappings.findDamage()).singleElement().asString().contains(segment.path() + " is damaged");
        assertFails(StoreException.Kind.DAMAGED, "fails its checksum", () -> scan(segment));
    }

    private BatchCursor scan(Segment segment) {
        return segment.scan(day.context(), ScanSpec.all(0, 1, 4, 5), DeletedRows.NONE);
    }
}
