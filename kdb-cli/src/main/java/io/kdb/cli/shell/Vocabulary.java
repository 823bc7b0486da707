package io.kdb.cli.shell;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words that are coloured and offered as keywords, and how names and texts are written in SQL. */
final class Vocabulary {
    /** In upper case. Words that are also usual names of columns, such as {@code time}, are left out. */
    static final Set<String> KEYWORDS = Set.copyOf(List.of("""
            ADD ALIGN ALL ALTER ANALYZE AND ANY ARRAY AS ASC ASOF BEGIN BETWEEN BOOLEAN BY CACHED CALENDAR CANCEL CASCADE
            CASE CAST CHECKPOINT COLUMN COLUMNS COMMIT CONFLICT CONSTRAINT CREATE CROSS CURRENT CURRENT_DATE
            CURRENT_TIMESTAMP DECIMAL DEFAULT DELETE DESC DESCRIBE DISTINCT DOUBLE DROP ELSE END EXCEPT EXISTS EXPLAIN
            FALSE FETCH FILL FILTER FOLLOWING FOR FOREIGN FROM FULL GROUP HAVING IF ILIKE IN INNER INSERT INT INTERSECT
            INTERVAL INTO IS JOIN KEY LATEST LEFT LIKE LIMIT LINEAR LONG LT MATERIALIZED NATURAL NOT NULL NULLS OFFSET ON
            OR ORDER OUTER OVER PARTITION PARTITIONS PASSWORD PRECEDING PREV PRIMARY QUALIFY RANGE REFERENCES REFRESH
            RENAME REPLACE RETURNING RIGHT ROLE ROLLBACK ROW ROWS SAMPLE SAVEPOINT SELECT SET SHOW STRING TABLE TABLES
            THEN TIMESERIES TO TOLERANCE TRUE TRUNCATE TTL UNBOUNDED UNION UPDATE USER USERS USING VALUES VERIFY VIEW
            VIEWS WHEN WHERE WINDOW WITH ZONE""".split("\\s+")));

    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*");

    private Vocabulary() {}

    static boolean isKeyword(String word) {
        return KEYWORDS.contains(word.toUpperCase(Locale.ROOT));
    }

    /** A name, in quotes if it may need them. */
    static String name(String name) {
        return PLAIN_NAME.matcher(name).matches() && !isKeyword(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
