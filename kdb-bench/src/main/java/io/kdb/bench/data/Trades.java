package io.kdb.bench.data;

/**
 * A batch of trades in time order, as columns.
 *
 * @param micros microseconds since the epoch
 * @param symbol see {@link Market#symbol(int)}
 */
public record Trades(long[] micros, int[] symbol, int[] buyer, int[] seller, double[] price, long[] size) {
    /** A batch of one trade. */
    public static Trades single(long micros, int symbol, double price, long size) {
        return new Trades(
                new long[] {micros},
                new int[] {symbol},
                new int[] {1},
                new int[] {2},
                new double[] {price},
                new long[] {size});
    }

    public int count() {
        return micros.length;
    }
}
