package io.kdb.store.column;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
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
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Times each kernel and its scalar twin, in nanoseconds for each row of a full block that is in the processor's cache. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Batch.MAX_ROWS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@State(Scope.Thread)
public class KernelsBenchmark {
    private static final int ROWS = Batch.MAX_ROWS;
    private static final int PRICE_WIDTH = 12;
    private static final int SIZE_WIDTH = 9;
    private static final int MEAN_RUN = 16;

    /** The merge goes through this many blocks in turn, since a processor would learn the branches of one. */
    private static final int MERGED_BLOCKS = 32;

    @Param({"vector", "scalar"})
    public String form;

    private final Random random = new Random(1);
    private final PackedOffsets packedPrices = packed(PRICE_WIDTH);
    private final PackedOffsets packedSizes = packed(SIZE_WIDTH);
    private final int[] prices = new VectorBuffer().offsets(ROWS);
    private final int[] sizes = new VectorBuffer().offsets(ROWS);
    private final int[] runEnds =
            random.ints(ROWS / MEAN_RUN, 1, ROWS).sorted().distinct().toArray();
    private final long[][] trades = times(ROWS);
    private final long[][] quotes = times(2 * ROWS);
    private final long[] mask = new long[ROWS / Long.SIZE];
    private final int[] ints = new VectorBuffer().offsets(ROWS);
    private final long[] longs = new long[ROWS];
    private final double[] doubles = new double[ROWS];
    private Kernels kernels;
    private int merged;

    @Setup
    public void prepare() {
        if (!VectorModule.load()) {
            throw new IllegalStateException("the Vector API is absent; run with the flags of config/jvm.options");
        }
        kernels = form.equals("vector") ? new SimdKernels() : new Kernels();
        kernels.unpack(packedPrices, ROWS, prices);
        kernels.unpack(packedSizes, ROWS, sizes);
        runEnds[runEnds.length - 1] = ROWS;
    }

    /** {@code size > 2500}, which half of the rows pass. */
    @Benchmark
    public long[] comparePacked() {
        Arrays.fill(mask, -1);
        kernels.keepBetween(packedSizes, ROWS, 1 << (SIZE_WIDTH - 1), 1 << SIZE_WIDTH, mask);
        return mask;
    }

    @Benchmark
    public long sum() {
        return kernels.sum(sizes, 0, ROWS);
    }

    @Benchmark
    public long[] sumShortRuns() {
        kernels.sums(sizes, runEnds, runEnds.length, 0, 1, longs, 0);
        return longs;
    }

    @Benchmark
    public long[] maxShortRuns() {
        kernels.maxima(prices, runEnds, runEnds.length, 0, 0, 1, longs, 0);
        return longs;
    }

    @Benchmark
    public long dotPacked() {
        return kernels.dot(packedPrices, packedSizes, ROWS);
    }

    @Benchmark
    public long dotUnpacked() {
        return kernels.dot(prices, sizes, 0, ROWS);
    }

    @Benchmark
    public double[] decodePrices() {
        kernels.unpack(packedPrices, ROWS, ints);
        kernels.toDoubles(ints, ROWS, 50_000, 1, 100, doubles);
        return doubles;
    }

    /** Microseconds that scatter around a rising line. */
    @Benchmark
    public long[] decodeTimes() {
        kernels.unpack(packedPrices, ROWS, ints);
        kernels.toLongs(ints, 0, ROWS, 1L << 60, 5_000_000, 1000, longs);
        return longs;
    }

    /** A block of trades against twice as many quotes. */
    @Benchmark
    public int[] mergeAsOf() {
        merged = (merged + 1) % MERGED_BLOCKS;
        kernels.lastAtOrBefore(trades[merged], 0, ROWS, quotes[merged], 2 * ROWS, ints);
        return ints;
    }

    /** Off the heap, as in a mapped file. */
    private PackedOffsets packed(int width) {
        byte[] bytes = new byte[ROWS * width / Byte.SIZE + Packing.PADDING_BYTES];
        random.nextBytes(bytes);
        MemorySegment file = Arena.ofAuto().allocate(bytes.length).copyFrom(MemorySegment.ofArray(bytes));
        return new PackedOffsets(file, 0, width, 0);
    }

    private long[][] times(int count) {
        long[][] blocks = new long[MERGED_BLOCKS][];
        Arrays.setAll(blocks, _ -> random.longs(count, 0, 1L << 40).sorted().toArray());
        return blocks;
    }
}
