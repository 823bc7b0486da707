package io.kdb.sql.function;

import java.util.BitSet;
import java.util.function.IntPredicate;

/** Searches whose time follows the sum of two lengths. The platform's follow their product, and serve for short parts. */
final class TextSearch {
    static final int SHORT = 64;

    private TextSearch() {}

    /** As {@link String#indexOf(String, int)}, by Knuth, Morris and Pratt. */
    static int indexOf(String text, String part, int from) {
        if (part.length() <= SHORT || part.length() > text.length() - from) {
            return text.indexOf(part, from);
        }
        // For each start of the part, the length of the longest shorter start that also ends it.
        int[] borders = new int[part.length()];
        for (int i = 1; i < part.length(); i++) {
            borders[i] = extend(part, borders, borders[i - 1], part.charAt(i));
        }
        int matched = 0;
        for (int i = from; i < text.length(); i++) {
            matched = extend(part, borders, matched, text.charAt(i));
            if (matched == part.length()) {
                return i + 1 - matched;
            }
        }
        return -1;
    }

    /** Whether a code point is among those of a text. */
    static IntPredicate oneOf(String characters) {
        if (characters.length() <= SHORT) {
            return character -> characters.indexOf(character) >= 0;
        }
        return characters.codePoints().collect(BitSet::new, BitSet::set, BitSet::or)::get;
    }

    /** How much of the part is matched after one more char. */
    private static int extend(String part, int[] borders, int matched, char next) {
        int length = matched;
        while (length > 0 && part.charAt(length) != next) {
            length = borders[length - 1];
        }
        return part.charAt(length) == next ? length + 1 : 0;
    }
}
