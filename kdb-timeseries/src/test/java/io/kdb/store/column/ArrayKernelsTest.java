package io.kdb.store.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The kernels on vectors give what their plain twins give, bit for bit. */
class ArrayKernelsTest {
    private static final double[] SPECIAL = {
        0.0,
        -0.0,
        Double.NaN,
        Double.longBitsToDouble(-1),
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MAX_VALUE,
        -Double.MIN_VALUE
    };

    @Property(tries = 200, seed = "1")
    void twinsAgree(@ForAll long seed) {
        assertThat(VectorModule.load()).isTrue();
        assertThat(results(new SimdArrayKernels(), seed)).isEqualTo(results(new ArrayKernels(), seed));
    }

    @Property(tries = 50, seed = "1")
    void sumWithItsErrorIsTheRoundedExactSum(@ForAll long seed) {
        Random random = new Random(seed);
        double[] values = random.doubles(random.nextInt(1, 200), -1e6, 1e9).toArray();
        double[] room = new double[ArrayKernels.SUM_ROOM];
        new ArrayKernels().sum(values, 0, values.length, room);

        BigDecimal exact = Arrays.stream(values).mapToObj(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
        assertThat(room[0] + room[1]).isEqualTo(exact.doubleValue());
    }

    private static List<Object> results(ArrayKernels kernels, long seed) {
        Random random = new Random(seed);
        int to = random.nextInt(1, 256);
        int from = random.nextBoolean() ? 0 : random.nextInt(to);
        double[] values = random.doubles(to, -1000, 1000).toArray();
        boolean[] marks = new boolean[to];
        for (int row = 0; row < to; row++) {
            values[row] = random.nextInt(to) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : values[row];
            marks[row] = random.nextInt(3) == 0;
        }
        List<Object> results = new ArrayList<>(List.of(kernels.allFinite(values, from, to)));

        long[] ordered = new long[to];
        kernels.order(values, from, to, ordered);
        results.add(Arrays.toString(ordered));
        double[] out = new double[to];
        kernels.fromOrdered(ordered, from, to, out);
        results.add(Arrays.toString(out));
        kernels.zeroMarked(values, marks, from, to, out);
        results.add(Arrays.toString(out));

        long[] mask = {-1, -1, -1, -1};
        kernels.keepBetween(ordered, from, to, ordered[random.nextInt(to)], ordered[random.nextInt(to)], mask);
        results.add(Arrays.toString(mask));
        Arrays.fill(mask, -1);
        kernels.keepMarked(marks, from, to, random.nextBoolean(), mask);
        results.add(Arrays.toString(mask));

        double[] room = new double[ArrayKernels.SUM_ROOM];
        kernels.sum(values, from, to, room);
        results.add(List.of(room[0], room[1]));
        return results;
    }
}
