package io.kdb.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** An input in two parts: before its first colon are letters that choose options, and after it is the body. */
record Lettered(String letters, byte[] body) {
    static Lettered of(byte[] input) {
        String text = new String(input, ISO_8859_1);
        int colon = text.indexOf(':');
        return new Lettered(
                text.substring(0, Math.max(colon, 0)), text.substring(colon + 1).getBytes(ISO_8859_1));
    }

    boolean has(char letter) {
        return letters.indexOf(letter) >= 0;
    }

    /** The body with its second line repeated, so that the rest is read by code that has settled on a guess. */
    byte[] stretched(int times) {
        String[] lines = new String(body, ISO_8859_1).split("\n", 3);
        return lines.length < 3
                ? body
                : (lines[0] + "\n" + (lines[1] + "\n").repeat(times) + lines[2]).getBytes(ISO_8859_1);
    }
}
