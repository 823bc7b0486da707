package io.kdb.cli.demo;

import java.util.List;
import java.util.SplittableRandom;

/** Invented shares whose prices wander, with trends and spells of heavy trading that come and go. */
final class Market {
    static final List<String> SYMBOLS = List.of("ACME", "BOLT", "CRUX", "DUNE");

    /** The typical move of a price in one second, as a share of it. */
    private static final double VOLATILITY = 0.0012;

    private static final double MOOD_SECONDS = 6;
    private static final double QUIET_SHARES_PER_SECOND = 20_000;

    record Trade(String symbol, double price, long size) {}

    private final SplittableRandom random = new SplittableRandom();
    private final double[] prices = {504.90, 87.25, 1312.40, 236.10};
    private final double[] moods = new double[prices.length];
    private int turn;

    /** The next trade, that many seconds after the one before. The shares take turns. */
    Trade next(double seconds) {
        int share = turn;
        turn = (turn + 1) % prices.length;
        double elapsed = seconds * prices.length;
        double fading = elapsed / MOOD_SECONDS;
        moods[share] += -moods[share] * fading + random.nextGaussian() * Math.sqrt(2 * fading);
        prices[share] *= 1 + VOLATILITY * (0.4 * moods[share] * elapsed + random.nextGaussian() * Math.sqrt(elapsed));
        double typicalSize = QUIET_SHARES_PER_SECOND * elapsed * (1 + 3 * Math.abs(moods[share]));
        long size = 1 + (long) (random.nextExponential() * typicalSize);
        return new Trade(SYMBOLS.get(share), Math.round(prices[share] * 100) / 100.0, size);
    }
}
