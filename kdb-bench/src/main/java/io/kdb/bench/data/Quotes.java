package io.kdb.bench.data;

/**
 * A batch of quotes in time order, as columns.
 *
 * @param micros microseconds since the epoch
 * @param symbol see {@link Market#symbol(int)}
 */
public record Quotes(long[] micros, int[] symbol, double[] bid, double[] ask) {
    public int count() {
        return micros.length;
    }
}
