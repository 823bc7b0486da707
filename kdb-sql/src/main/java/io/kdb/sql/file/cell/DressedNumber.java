package io.kdb.sql.file.cell;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Currency;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A number as it is printed for people, such as {@code ($1,234.50)}, {@code 1 234,5 EUR}, {@code 3.2%} or {@code 1.2K}.
 *
 * @param plain its sign and digits, with their points and commas
 * @param unit its currency or percent sign, or nothing
 * @param shift the power of ten that its suffix stands for
 */
record DressedNumber(String plain, String unit, int shift) {
    static final String PERCENT = "%";

    private static final int LONGEST = 64;
    private static final char FULL_WIDTH_FIRST = 0xFF01;
    private static final char FULL_WIDTH_LAST = 0xFF5E;
    private static final String CURRENCY = "[A-Z]{0,2}\\p{Sc}|Rs\\.?|kr\\.?|z\\u0142|K\\u010d";
    private static final Pattern FORM = Pattern.compile("(?<open>\\()?(?<sign>[-+])? ?"
            + "(?:(?<before>" + CURRENCY + ") ?|(?<codeBefore>[A-Z]{3}) )?(?<lateOpen>\\()?(?<lateSign>[-+])?"
            + "(?<digits>\\d{1,3}(?:[ ']\\d{3})+(?:[.,]\\d+)?|[\\d.,]*\\d(?:[eE][-+]?\\d+)?)"
            + "(?: ?(?<scale>[kKMBT]|bn|mn))?(?: ?(?<after>%|" + CURRENCY + ")| (?<codeAfter>[A-Z]{3}))?"
            + "(?<minus>-)?(?<close>\\))?");
    private static final Set<String> CURRENCY_CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());

    static @Nullable DressedNumber of(String text) {
        Matcher parts = FORM.matcher(text.length() > LONGEST ? "" : inAscii(text));
        if (!parts.matches()
                || count(parts, "open", "lateOpen") != count(parts, "close")
                || count(parts, "close", "sign", "lateSign", "minus") > 1
                || count(parts, "before", "codeBefore", "after", "codeAfter") > 1) {
            return null;
        }
        String code = first(parts, "codeBefore", "codeAfter");
        if (!code.isEmpty() && !CURRENCY_CODES.contains(code)) {
            return null;
        }
        boolean negative = parts.group("close") != null
                || first(parts, "sign", "lateSign", "minus").equals("-");
        return new DressedNumber(
                (negative ? "-" : "") + parts.group("digits").replace(" ", "").replace("'", ""),
                code + first(parts, "before", "after"),
                shiftOf(first(parts, "scale")));
    }

    boolean scanWith(NumberScanner scanner) {
        return scanner.scan(plain.getBytes(US_ASCII), 0, plain.length());
    }

    private static int shiftOf(String suffix) {
        return switch (suffix) {
            case "k", "K" -> 3;
            case "M", "mn" -> 6;
            case "B", "bn" -> 9;
            case "T" -> 12;
            default -> 0;
        };
    }

    /** With the keyboard's characters for those of typesetters. */
    private static String inAscii(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            char character = characters[i];
            if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST) {
                characters[i] = (char) (character - FULL_WIDTH_FIRST + '!');
            } else if (Character.isSpaceChar(character)) {
                characters[i] = ' ';
            } else if (character == '\u2212' || character == '\u2013') {
                characters[i] = '-';
            } else if (character == '\u2019') {
                characters[i] = '\'';
            }
        }
        return new String(characters).strip();
    }

    private static int count(Matcher parts, String... groups) {
        int count = 0;
        for (String group : groups) {
            count += parts.start(group) < 0 ? 0 : 1;
        }
        return count;
    }

    private static String first(Matcher parts, String... groups) {
        String found = null;
        for (int i = 0; i < groups.length && found == null; i++) {
            found = parts.group(groups[i]);
        }
        return Objects.requireNonNullElse(found, "");
    }
}
