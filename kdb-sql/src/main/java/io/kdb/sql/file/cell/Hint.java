package io.kdb.sql.file.cell;

import java.util.regex.Pattern;

/** What the name of a column suggests of its values. */
enum Hint {
    /** The file gave it no name. */
    UNNAMED,
    INSTRUMENT,
    TIME,
    /** A price or a quantity. */
    MEASURE,
    NONE;

    private static final Pattern NO_NAME = Pattern.compile("c\\d+");
    private static final Pattern INSTRUMENTS = Pattern.compile("symbol|sym|ticker|instrument|pair");
    private static final Pattern SOMETHING_ELSE =
            word("id|no|nr|num|number|seq|sequence|code|count|type|elapsed|duration|latency|delta|delay|diff");
    private static final Pattern TIMES = word("[a-z]*(?:time|date|timestamp)\\d*|ts|dt[a-z]*dd|dt|epoch|unix|utc"
            + "|datum|zeit|uhrzeit|fecha|hora|heure|expiry|expiration");
    private static final Pattern WHOLE_TIMES = Pattern.compile("t|day|data|created|updated|.*_at");
    private static final Pattern MEASURES =
            word("price|open|high|low|close|bid|ask|volume|vol|qty|quantity|size|shares|amount|turnover|cap");

    static Hint of(String name) {
        if (NO_NAME.matcher(name).matches()) {
            return UNNAMED;
        }
        if (INSTRUMENTS.matcher(name).matches()) {
            return INSTRUMENT;
        }
        if (SOMETHING_ELSE.matcher(name).find()) {
            return NONE;
        }
        if (TIMES.matcher(name).find() || WHOLE_TIMES.matcher(name).matches()) {
            return TIME;
        }
        return MEASURES.matcher(name).find() ? MEASURE : NONE;
    }

    private static Pattern word(String choices) {
        return Pattern.compile("(?:^|_)(?:" + choices + ")(?:_|$)");
    }
}
