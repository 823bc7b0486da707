package io.kdb.sql.syntax;

import java.util.Locale;
import java.util.Set;

/** What a word is, and which words are not names unless quoted. Every other keyword is one only in its own place. */
public final class Words {
    /** In upper case. */
    public static final Set<String> RESERVED = Set.of("""
            ALL AND AS ASC BETWEEN CASE CAST CONSTRAINT CREATE CROSS CURRENT_DATE CURRENT_TIMESTAMP DEFAULT DESC DISTINCT \
            ELSE END EXCEPT FALSE FETCH FOR FROM FULL GROUP HAVING ILIKE IN INNER INTERSECT INTO IS JOIN LEFT LIKE LIMIT \
            NATURAL NOT NULL OFFSET ON OR ORDER OUTER QUALIFY RETURNING RIGHT SELECT TABLE THEN TRUE UNION USING VALUES \
            WHEN WHERE WINDOW WITH""".split(" "));

    private Words() {}

    public static boolean isStart(int codePoint) {
        return codePoint == '_' || Character.isLetter(codePoint);
    }

    /** Combining marks are included, since scripts such as Devanagari write their vowels with them. */
    public static boolean isPart(int codePoint) {
        return codePoint == '$'
                || (Character.isUnicodeIdentifierPart(codePoint) && !Character.isIdentifierIgnorable(codePoint));
    }

    /** Whether the name reads back as itself without quotes. */
    public static boolean isPlainName(String name) {
        return !name.isEmpty()
                && isStart(name.codePointAt(0))
                && name.codePoints().allMatch(Words::isPart)
                && !RESERVED.contains(name.toUpperCase(Locale.ROOT));
    }
}
