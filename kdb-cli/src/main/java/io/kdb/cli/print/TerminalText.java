package io.kdb.cli.print;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it, where a character takes no cell, one or two. */
public final class TerminalText {
    private TerminalText() {}

    /** Spells out the characters that would break a table, command the terminal or reorder a line. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(c)) {
                        shown.append("\\x%02x".formatted((int) c));
                    } else if ((c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069)) {
                        shown.append('\\').append("u%04x".formatted((int) c));
                    } else {
                        shown.append(c);
                    }
                }
            }
        }
        return shown.toString();
    }

    /** How many cells a text takes. */
    static int width(String text) {
        return text.codePoints().map(TerminalText::width).sum();
    }

    private static int width(int codePoint) {
        return codePoint < 0x7f ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }

    /** The spaces that bring a text to a width. */
    static String padding(String text, int width) {
        return " ".repeat(Math.max(0, width - width(text)));
    }

    /** Cuts a text into lines of at most that width, after a space where there is one. Nothing is left out. */
    public static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        do {
            int end = start;
            int afterSpace = start;
            for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
                used += width(text.codePointAt(end));
                if (used > width && end > start) {
                    end = afterSpace > start ? afterSpace : end;
                    break;
                }
                afterSpace = text.charAt(end) == ' ' && used > width / 2 ? end + 1 : afterSpace;
            }
            lines.add(text.substring(start, end));
            start = end;
        } while (start < text.length());
        return lines;
    }
}
