package io.kdb.sql.file.cell;

import java.util.regex.Pattern;

/**
 * Recognises numbers and times in forms that no reader takes. A column of them is refused with the reason, because
 * loading it as text would give a table whose prices sort by the alphabet.
 */
final class OtherForms {
    private static final int LONGEST = 48;
    private static final String DIGITS = "\\p{Nd}+(?:[,'\\h]\\p{Nd}{2,3}|\\.\\p{Nd}{3})*(?:[.,\\uFF0E]\\p{Nd}+)?";
    private static final String SIGN = "[-+\\u2212\\uFF0D]?";
    private static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
    private static final String CLOCK = "(?:,?[T ]+\\d{1,2}:\\d\\d.*)?";

    private static final Pattern NUMBER = anyOf(
            "\\(?" + SIGN + "(?:\\p{Sc}\\h?)?" + SIGN + DIGITS + "(?:\\h?[\\p{Sc}%]|-)?\\)?",
            SIGN + "\\p{Sc}?\\d[\\d,]*\\.\\d+\\h?\\p{L}{1,4}",
            "#(?:DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!)");

    private static final Pattern TIME = anyOf(
            "\\d{1,2}([-/.])\\d{1,2}\\1\\d{4}" + CLOCK,
            "\\d{1,2}/\\d{1,2}/\\d\\d" + CLOCK,
            "\\d{4}[-/.]\\d{1,2}[-/.]\\d{1,2}" + CLOCK,
            "\\d{1,2}[- ]" + MONTH + "[- ,]+(?:\\d\\d){1,2}" + CLOCK,
            MONTH + " \\d{1,2},? \\d{4}" + CLOCK,
            "(?:19|20)\\d{6}[T -]\\d\\d:?\\d\\d.*");

    private OtherForms() {}

    static boolean isNumber(String text) {
        return text.length() <= LONGEST && NUMBER.matcher(text).matches();
    }

    static boolean isTime(String text) {
        return text.length() <= LONGEST && TIME.matcher(text).matches();
    }

    private static Pattern anyOf(String... forms) {
        return Pattern.compile(String.join("|", forms), Pattern.CASE_INSENSITIVE);
    }
}
