package io.kdb.sql.file;

import io.kdb.sql.file.cell.Look;
import java.util.List;
import java.util.regex.Pattern;

/** Knows the lines that people and programs put under a table. A row that was cut short must not pass for one. */
final class Footers {
    private static final Pattern REMARK = Pattern.compile(
            "(?s)```|\\x1a|#.*|\\(\\d+ rows?\\)|[\\p{L}*\\u00a9](?:\\S*\\s+\\S*\\p{L}){2}.*|\\p{L}+: .*");
    private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand )?totals?:?|sum:?|summe:?|gesamt:?");

    private Footers() {}

    static boolean isFooter(Row row, DelimitedLayout layout) {
        List<Look> looks = row.looks(null);
        String first = row.cells().getFirst();
        if (looks.getFirst() != Look.TEXT || looks.contains(Look.TIME)) {
            return false;
        }
        if (TOTAL.matcher(first).matches()) {
            // TOTAL is also a company, whose row would be full.
            return layout.startsWithValues() || row.filled() < layout.width();
        }
        boolean isNoRow = row.size() < layout.width() || (layout.startsWithValues() && row.filled() == 1);
        return isNoRow
                && looks.stream().noneMatch(Look::isValue)
                && REMARK.matcher(first).matches();
    }
}
