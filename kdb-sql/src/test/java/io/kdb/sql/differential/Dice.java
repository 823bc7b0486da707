package io.kdb.sql.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The one source of chance, so that a seed fixes everything. */
final class Dice {
    private final SplittableRandom random;
    private int names;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    <T> List<T> several(int least, int most, Supplier<T> maker) {
        List<T> made = new ArrayList<>();
        for (int left = between(least, most); left > 0; left--) {
            made.add(maker.get());
        }
        return made;
    }

    /** A name that was not given out before. */
    String name(String prefix) {
        return prefix + ++names;
    }
}
