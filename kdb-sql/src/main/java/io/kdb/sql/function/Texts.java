package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.time.Nanos;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.IntPredicate;

/** Operations on text that count in characters, of which one may take two {@code char}s. Positions start at 1. */
final class Texts {
    /** The longest text that a function may make, which is also the longest that a table stores. */
    private static final int LONGEST = 1 << 20;

    private Texts() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The characters from one position to before another; either may lie outside the text. */
    static String between(String text, long from, long to) {
        int length = length(text);
        int start = Math.clamp(from, 1, length + 1);
        int end = Math.clamp(to, start, length + 1);
        return text.substring(text.offsetByCodePoints(0, start - 1), text.offsetByCodePoints(0, end - 1));
    }

    static String substring(String text, long from, long count) {
        if (count < 0) {
            throw Failures.invalidArgument("a substring's length must not be negative");
        }
        return between(text, from, Nanos.saturatedAdd(from, count));
    }

    static String left(String text, long count) {
        return substring(text, 1, count < 0 ? Math.max(0, length(text) + count) : count);
    }

    static String right(String text, long count) {
        long skipped = count < 0 ? -Math.max(count, -length(text)) : length(text) - count;
        return between(text, skipped + 1, Long.MAX_VALUE);
    }

    static String overlay(String text, String part, long from, long count) {
        return join(
                part, List.of(between(text, 1, from), between(text, Nanos.saturatedAdd(from, count), Long.MAX_VALUE)));
    }

    static int position(String text, String part) {
        int index = TextSearch.indexOf(text, part, 0);
        return index < 0 ? 0 : text.codePointCount(0, index) + 1;
    }

    static String trimStart(String text, String characters) {
        IntPredicate trimmed = TextSearch.oneOf(characters);
        int start = 0;
        while (start < text.length() && trimmed.test(text.codePointAt(start))) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    static String trimEnd(String text, String characters) {
        IntPredicate trimmed = TextSearch.oneOf(characters);
        int end = text.length();
        while (end > 0 && trimmed.test(text.codePointBefore(end))) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }

    /** A text cut or filled to a width. */
    static String pad(String text, long width, String filler, boolean atStart) {
        String kept = left(text, Math.max(0, width));
        long missing = Math.max(0, width) - length(kept);
        String fill = filler.isEmpty() ? "" : left(repeat(filler, Math.ceilDiv(missing, length(filler))), missing);
        return atStart ? fill + kept : kept + fill;
    }

    static String repeat(String text, long count) {
        int times = Math.clamp(count, 0, Integer.MAX_VALUE);
        checkLength((long) times * text.length());
        return text.repeat(times);
    }

    static String replace(String text, String from, String to) {
        return from.isEmpty() ? text : join(to, split(text, from));
    }

    static String join(String separator, List<String> parts) {
        long length = (parts.size() - 1L) * separator.length();
        for (String part : parts) {
            length += part.length();
        }
        checkLength(length);
        return String.join(separator, parts);
    }

    static String splitPart(String text, String separator, long number) {
        if (number == 0) {
            throw Failures.invalidArgument("split_part counts from 1, or from -1 at the end");
        }
        List<String> parts = separator.isEmpty() ? List.of(text) : split(text, separator);
        long index = number > 0 ? number - 1 : parts.size() + number;
        return index >= 0 && index < parts.size() ? parts.get((int) index) : "";
    }

    static String translate(String text, String from, String to) {
        Map<Integer, String> matches = new HashMap<>();
        PrimitiveIterator.OfInt others = to.codePoints().iterator();
        from.codePoints()
                .forEach(character ->
                        matches.putIfAbsent(character, others.hasNext() ? Character.toString(others.nextInt()) : ""));
        StringBuilder out = new StringBuilder();
        text.codePoints()
                .forEach(character -> out.append(matches.getOrDefault(character, Character.toString(character))));
        return out.toString();
    }

    static String capitalizeWords(String text) {
        StringBuilder out = new StringBuilder();
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            out.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
            inWord = Character.isLetterOrDigit(character);
        }
        return out.toString();
    }

    static String character(long code) {
        if (code <= 0 || code > Character.MAX_CODE_POINT || Character.getType((int) code) == Character.SURROGATE) {
            throw Failures.invalidArgument(code + " is not the code of a character");
        }
        return Character.toString((int) code);
    }

    static String digest(String algorithm, String text) {
        try {
            byte[] hash = MessageDigest.getInstance(algorithm).digest(text.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(hash);
        } catch (NoSuchAlgorithmException e) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, "this Java runtime has no " + algorithm).causedBy(e);
        }
    }

    static void checkLength(long length) {
        if (length > LONGEST) {
            throw new SqlException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "the resulting text is longer than " + LONGEST + " characters");
        }
    }

    static List<String> split(String text, String separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int end = TextSearch.indexOf(text, separator, 0);
                end >= 0;
                end = TextSearch.indexOf(text, separator, start)) {
            parts.add(text.substring(start, end));
            start = end + separator.length();
        }
        parts.add(text.substring(start));
        return parts;
    }
}
