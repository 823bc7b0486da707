package io.kdb.sql.window;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.window.WindowFunction.Family;
import io.kdb.sql.window.WindowOperation.Indicator;
import io.kdb.sql.window.WindowOperation.NthValue;
import io.kdb.sql.window.WindowOperation.Ranking;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The registry of window functions. Every aggregate function can be called with OVER too. */
public final class WindowFunctions {
    private static final Literal ONE = whole(1);

    private static final List<WindowFunction> ALL = List.of(
            rank("row_number", "", "The row's place in its partition, from 1.", at -> rank(at, Ranking.ROW_NUMBER)),
            rank("rank", "", "The place of the first row that ties with this one.", at -> rank(at, Ranking.RANK)),
            rank("dense_rank", "", "The rank without gaps after ties.", at -> rank(at, Ranking.DENSE_RANK)),
            rank("percent_rank", "", "(rank - 1) / (rows - 1), from 0 to 1.", WindowFunctions::percentRank),
            rank("cume_dist", "", "The share of the rows that come before or tie.", WindowFunctions::cumeDist),
            rank("ntile", "n", "Which of n nearly equal parts the row is in, from 1.", WindowFunctions::ntile),
            value("lag", "value[, n[, default]]", "The value n rows earlier; n is 1 by default.", at -> shift(at, -1)),
            value("lead", "value[, n[, default]]", "The value n rows later; n is 1 by default.", at -> shift(at, 1)),
            value("first_value", "value", "The value in the frame's first row.", at -> nth(at, 1, false)),
            value("last_value", "value", "The value in the frame's last row.", at -> nth(at, 1, true)),
            value("nth_value", "value, n", "The value in the frame's nth row.", at -> nth(at, at.positive(1), false)),
            market("sma", "number, n", "The mean of the last n rows; NULL until there are n.", WindowFunctions::sma),
            market(
                    "pct_change",
                    "number[, n]",
                    "The change in percent since n rows earlier; n is 1 by default.",
                    WindowFunctions::percentChange),
            market(
                    "ema",
                    "number, n",
                    "The exponential average with weight 2 / (n + 1), started from the mean of the first n values.",
                    at -> smooth(at, Indicator.EMA, at.real(0))),
            market(
                    "rsi",
                    "number, n",
                    "Wilder's relative strength index over n changes, from 0 to 100.",
                    at -> smooth(at, Indicator.RSI, at.real(0))),
            market(
                    "atr",
                    "high, low, close, n",
                    "Wilder's average of n true ranges.",
                    at -> smooth(at, Indicator.ATR, at.real(0), at.real(1), at.real(2))),
            market("cumsum", "number", "The running sum.", at -> at.aggregate(Frame.RUNNING, "sum", at.number(0))));

    private static final Map<String, WindowFunction> BY_NAME =
            ALL.stream().collect(Collectors.toUnmodifiableMap(WindowFunction::name, function -> function));

    private WindowFunctions() {}

    public static List<WindowFunction> all() {
        return ALL;
    }

    public static @Nullable WindowFunction find(String name) {
        return BY_NAME.get(name.toLowerCase(Locale.ROOT));
    }

    private static WindowFunction rank(String name, String parameters, String help, Function<WindowSite, Expr> value) {
        return new WindowFunction(name, parameters, help, Family.RANK, value);
    }

    private static Expr rank(WindowSite at, Ranking ranking) {
        return at.over(Frame.RUNNING, ranking, DataType.LONG);
    }

    private static WindowFunction value(String name, String parameters, String help, Function<WindowSite, Expr> value) {
        return new WindowFunction(name, parameters, help, Family.VALUE, value);
    }

    private static WindowFunction market(
            String name, String parameters, String help, Function<WindowSite, Expr> value) {
        return new WindowFunction(name, parameters, help, Family.MARKET, value);
    }

    private static Expr percentRank(WindowSite at) {
        Expr before = at.real(at.call("-", rank(at, Ranking.RANK), ONE));
        Expr others = at.call("-", at.count(Frame.WHOLE), ONE);
        return at.choose(at.call(">", others, whole(0)), at.call("/", before, others), whole(0));
    }

    private static Expr cumeDist(WindowSite at) {
        return at.call("/", at.real(at.count(Frame.UP_TO_PEERS)), at.count(Frame.WHOLE));
    }

    /** The first {@code rows % n} tiles are large: they have one row more than the others. */
    private static Expr ntile(WindowSite at) {
        Expr tiles = whole(at.positive(0));
        Expr before = at.call("-", rank(at, Ranking.ROW_NUMBER), ONE);
        Expr smallSize = at.call("/", at.count(Frame.WHOLE), tiles);
        Expr largeSize = at.call("+", smallSize, ONE);
        Expr largeTiles = at.call("%", at.count(Frame.WHOLE), tiles);
        Expr tilesBefore = at.choose(
                at.call("<", before, at.call("*", largeTiles, largeSize)),
                at.call("/", before, largeSize),
                at.call("/", at.call("-", before, largeTiles), smallSize));
        return at.call("+", tilesBefore, ONE);
    }

    private static Expr shift(WindowSite at, int direction) {
        Expr value = at.argument(0);
        long offset = direction * at.constant(1);
        boolean skipNulls = at.ignoreNulls() && offset != 0;
        Frame side = offset < 0 ? new Frame.Rows(-Frame.Rows.UNBOUNDED, -1) : new Frame.Rows(1, Frame.Rows.UNBOUNDED);
        Frame frame = skipNulls ? side : new Frame.Rows(offset, offset);
        long place = skipNulls ? Math.abs(offset) : 1;
        NthValue nth = new NthValue(at.function().name(), place, skipNulls && offset < 0, skipNulls);
        Expr shifted = at.over(frame, nth, value.type(), value);
        if (at.arguments().size() < 3) {
            return shifted;
        }
        Expr candidates = skipNulls ? at.count(frame, value) : at.count(frame);
        return at.choose(at.call(">=", candidates, whole(place)), shifted, at.argument(2));
    }

    private static Expr nth(WindowSite at, long place, boolean fromEnd) {
        NthValue nth = new NthValue(at.function().name(), place, fromEnd, at.ignoreNulls());
        return at.over(at.frame(), nth, at.argument(0).type(), at.argument(0));
    }

    private static Expr sma(WindowSite at) {
        long period = at.positive(1);
        Frame frame = new Frame.Rows(1 - period, 0);
        Expr mean = at.aggregate(frame, "avg", at.number(0));
        return at.choose(at.call("=", at.count(frame), whole(period)), mean, Literal.NULL);
    }

    private static Expr percentChange(WindowSite at) {
        Expr value = at.real(0);
        long back = -at.positive(1);
        Expr before = at.over(new Frame.Rows(back, back), new NthValue("lag", 1, false, false), DataType.DOUBLE, value);
        return at.call("*", at.call("-", at.call("/", value, before), ONE), whole(100));
    }

    private static Expr smooth(WindowSite at, Indicator indicator, Expr... values) {
        WindowOperation smoothing = new WindowOperation.Smoothing(indicator, at.positive(values.length));
        return at.over(Frame.RUNNING, smoothing, DataType.DOUBLE, values);
    }

    private static Literal whole(long value) {
        return new Literal(value, DataType.LONG);
    }
}
