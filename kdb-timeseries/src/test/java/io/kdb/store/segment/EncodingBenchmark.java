package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.io.Disk;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times the encoding of a full block, from its values to its checksum, in nanoseconds for each row. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Batch.MAX_ROWS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@State(Scope.Thread)
public class EncodingBenchmark {
    private static final int ROWS = Batch.MAX_ROWS;

    private final BlockEncoder encoder = new BlockEncoder(new SegmentOutput(new Nowhere()), ROWS);
    private final VectorBuffer copy = new VectorBuffer();
    private FlatVector times;
    private FlatVector prices;
    private FlatVector sizes;

    @Setup
    public void prepare() {
        Random random = new Random(1);
        long[] micros =
                random.longs(ROWS, 0, TimeUnit.HOURS.toMicros(1)).sorted().toArray();
        times = new LongVector(Arrays.stream(micros).map(time -> 1000 * time).toArray());
        long[] moves = random.longs(ROWS, -10, 11).toArray();
        Arrays.parallelPrefix(moves, Long::sum);
        prices = new DoubleVector(Arrays.stream(moves)
                .mapToDouble(cents -> (50_000 + cents) / 100.0)
                .toArray());
        sizes = new LongVector(random.longs(ROWS, 1, 501).map(lots -> 10 * lots).toArray());
    }

    @Benchmark
    public Object encodeTimes() {
        return encode(times, DataType.TIMESTAMP, Packer.Goal.SIZE);
    }

    @Benchmark
    public Object encodePrices() {
        return encode(prices, DataType.DOUBLE, Packer.Goal.SPEED);
    }

    @Benchmark
    public Object encodeSizes() {
        return encode(sizes, DataType.LONG, Packer.Goal.SPEED);
    }

    /** The encoder overwrites its input, so the time includes a copy. */
    private BlockHeader encode(FlatVector block, DataType type, Packer.Goal goal) {
        return encoder.write(block.slice(0, ROWS, copy), ROWS, type, goal);
    }

    private static final class Nowhere implements Disk.Output {
        private long position;

        @Override
        public void write(ByteBuffer bytes) {
            position += bytes.remaining();
            bytes.position(bytes.limit());
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}
