package io.kdb.bench.data;

/**
 * A batch of trades, as columns.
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

    /** Trades at these times, whose other columns are yet to be filled. */
    static Trades at(long[] micros) {
        int count = micros.length;
        return new Trades(micros, new int[count], new int[count], new int[count], new double[count], new long[count]);
    }

    void copyRow(int row, Trades target, int targetRow) {
        target.micros[targetRow] = micros[row];
        target.symbol[targetRow] = symbol[row];
        target.buyer[targetRow] = buyer[row];
        target.seller[targetRow] = seller[row];
        target.price[targetRow] = price[row];
        target.size[targetRow] = size[row];
    }

    public int count() {
        return micros.length;
    }
}
