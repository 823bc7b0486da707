package io.kdb.sql.file.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The ways to write one thing, in any case. */
final class Spellings {
    /** No value, where a number, a time or a boolean belongs. */
    static final Spellings MISSING = new Spellings(
            "",
            "null",
            "nan",
            "na",
            "n/a",
            "#n/a",
            "<na>",
            "nat",
            "none",
            "nil",
            "\\n",
            "-",
            "--",
            ".",
            "n.a.",
            "#n/a n/a",
            "#na",
            "---",
            "\u2013",
            "\u2014");

    /** No value, where text belongs. NA and NAN are tickers. */
    static final Spellings MISSING_TEXT = new Spellings("null", "\\n");

    static final Spellings INFINITY = new Spellings("inf", "infinity");

    private final byte[][] words;

    Spellings(String... lowerCase) {
        words = Arrays.stream(lowerCase).map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    boolean contains(byte[] bytes, int start, int end) {
        for (byte[] word : words) {
            if (word.length == end - start && startsWith(bytes, start, word)) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWith(byte[] bytes, int start, byte[] word) {
        for (int i = 0; i < word.length; i++) {
            int letter = bytes[start + i];
            if ((letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter) != word[i]) {
                return false;
            }
        }
        return true;
    }
}
