package io.kdb.store.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.store.io.Disk;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.ScanSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that is not what was written gives an error that names it, and never a value. */
class SegmentDamageTest {
    private static final ScanSpec EVERYTHING = ScanSpec.all(RandomTable.allColumns());

    @TempDir
    Path directory;

    private final RandomTable table = LongStream.iterate(0, seed -> seed + 1)
            .mapToObj(seed -> new RandomTable(seed, 12))
            .filter(candidate -> candidate.rows.size() == 12)
            .findFirst()
            .orElseThrow();
    private Path path;
    private SegmentInfo info;
    private byte[] original;

    @BeforeEach
    void write() throws IOException {
        path = directory.resolve("one.segment");
        info = table.write(path).info();
        original = Files.readAllBytes(path);
    }

    @Test
    void aFlippedBitInAnyByteIsNoticed() throws IOException {
        for (int position = 0; position < original.length; position++) {
            byte[] changed = original.clone();
            changed[position] ^= (byte) (1 << (position % Byte.SIZE));
            assertRefused(changed, info, "segment");
        }
    }

    @Test
    void aFileOfAnotherLengthIsNoticed() throws IOException {
        for (int length : new int[] {0, 7, 20, original.length - 1, original.length + 1}) {
            assertRefused(Arrays.copyOf(original, length), info, "is damaged");
        }
    }

    @Test
    void anotherSegmentUnderItsNameIsNoticed() throws IOException {
        SegmentInfo twin = new SegmentInfo(info.rows(), info.minTime(), info.maxTime(), info.bytes(), ~info.checksum());
        assertRefused(original, twin, "manifest");
    }

    @Test
    void aDamagedVersionIsNotTakenForANewerOne() throws IOException {
        byte[] damaged = original.clone();
        damaged[Integer.BYTES]++;
        assertRefused(damaged, info, "does not start as a segment does");
    }

    private void assertRefused(byte[] content, SegmentInfo expected, String reason) throws IOException {
        Files.write(path, content);
        Segment segment = new Segment(Disk.local(), path, expected);
        for (Runnable read : List.<Runnable>of(
                () -> segment.scan(table.context(), EVERYTHING, DeletedRows.NONE)
                        .next(),
                segment::verify)) {
            assertThatThrownBy(read::run)
                    .isInstanceOfSatisfying(
                            StoreException.class, e -> assertThat(e.kind()).isEqualTo(StoreException.Kind.DAMAGED))
                    .hasMessageContaining(path.toString())
                    .hasMessageContaining(reason);
        }
        segment.release();
    }
}
