package io.kdb.cli.shell;

import io.kdb.api.Column;
import io.kdb.api.ColumnType;
import io.kdb.api.KdbException;
import io.kdb.cli.chart.Candle;
import io.kdb.cli.chart.CandleChart;
import io.kdb.cli.chart.Style;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.Reply;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code \chart}: the latest candles of one symbol, as many as fit the screen. */
record Chart(Connection connection, Screen screen) {
    private static final int AXIS_WIDTH = 16;
    private static final int OTHER_LINES = 9;
    private static final int FEWEST_ROWS = 3;
    private static final int MOST_ROWS = 24;

    /** Where a result has the parts of a candle. A symbol or a volume that is missing is -1. */
    private record Shape(int time, int symbol, List<Integer> prices, int volume) {
        static Shape of(List<Column> columns) {
            int time = find(columns, column -> column.type() == ColumnType.TIMESTAMP);
            List<Integer> prices = Stream.of("o|open", "h|high", "l|low", "c|close")
                    .map(names -> number(columns, names))
                    .toList();
            if (time < 0 || prices.contains(-1)) {
                throw new CommandException("a chart needs a time and the columns open, high, low and close;"
                        + " \\help chart shows how to make them from trades");
            }
            int symbol = find(columns, column -> column.type() == ColumnType.SYMBOL);
            symbol = symbol >= 0 ? symbol : find(columns, column -> column.type() == ColumnType.STRING);
            return new Shape(time, symbol, prices, number(columns, "v|vol|volume"));
        }

        private static int number(List<Column> columns, String names) {
            return find(
                    columns,
                    column -> column.type().isNumber()
                            && column.name().toLowerCase(Locale.ROOT).matches(names));
        }

        private static int find(List<Column> columns, Predicate<Column> wanted) {
            return IntStream.range(0, columns.size())
                    .filter(i -> wanted.test(columns.get(i)))
                    .findFirst()
                    .orElse(-1);
        }

        String symbolOf(Reply row) {
            return symbol < 0 ? "" : Objects.requireNonNullElse(row.getString(symbol), "NULL");
        }

        /** Null for a row without a time or a price. */
        @Nullable
        Candle read(Reply row) {
            double[] ohlc = prices.stream().mapToDouble(i -> value(row, i)).toArray();
            if (!(row.getString(time) instanceof String at)
                    || !Double.isFinite(ohlc[0] + ohlc[1] + ohlc[2] + ohlc[3])) {
                return null;
            }
            double traded = volume < 0 ? 0 : value(row, volume);
            return new Candle(
                    Instant.parse(at),
                    symbolOf(row),
                    ohlc[0],
                    ohlc[1],
                    ohlc[2],
                    ohlc[3],
                    Double.isFinite(traded) ? Math.max(0, traded) : 0);
        }

        private static double value(Reply row, int column) {
            return row.getString(column) instanceof String text ? Double.parseDouble(text) : Double.NaN;
        }
    }

    /** Draws a query, or a table or view with an optional symbol after its name. */
    List<String> draw(String source) {
        List<Token> words =
                Token.of(source).stream().filter(token -> !token.isBlank()).toList();
        boolean named = !words.isEmpty()
                && words.getFirst().isName()
                && !words.getFirst().text().matches("(?i)select|with|values|table");
        if (named) {
            Token name = words.size() > 2 && words.get(1).text().equals(".") ? words.get(2) : words.getFirst();
            return drawNamed(name.name(), source.substring(name.end()).strip().replaceAll("^'|'$", ""));
        }
        return drawQuery(source, false);
    }

    private List<String> drawNamed(String name, String given) {
        String all = "SELECT * FROM " + Vocabulary.name(name);
        String latest;
        boolean chosen;
        try (Reply first = connection.execute(all + " LIMIT 1")) {
            Shape shape = Shape.of(first.columns());
            if (shape.symbol() < 0 && !given.isEmpty()) {
                throw new CommandException("'" + name + "' has no column of symbols");
            }
            chosen = given.isEmpty() && shape.symbol() >= 0 && first.next();
            String symbol = chosen ? shape.symbolOf(first) : given;
            String filter = symbol.isEmpty()
                    ? ""
                    : " WHERE "
                            + Vocabulary.name(
                                    first.columns().get(shape.symbol()).name()) + " = " + Vocabulary.literal(symbol);
            latest = all + filter + " ORDER BY " + (shape.time() + 1) + " DESC LIMIT " + capacity();
        } catch (KdbException e) {
            // The place is in a query that the user did not write.
            throw new CommandException(String.valueOf(e.getMessage()).replaceFirst("^line \\d+, column \\d+: ", ""));
        }
        return drawQuery(latest, chosen);
    }

    private List<String> drawQuery(String query, boolean mayHaveOthers) {
        Queue<Candle> latest = new PriorityQueue<>(Comparator.comparing(Candle::time));
        boolean others = mayHaveOthers;
        int capacity = capacity();
        try (Reply reply = connection.execute(query)) {
            Shape shape = Shape.of(reply.columns());
            while (reply.next()) {
                if (latest.peek() instanceof Candle kept && !kept.symbol().equals(shape.symbolOf(reply))) {
                    others = true;
                } else if (shape.read(reply) instanceof Candle candle
                        && latest.add(candle)
                        && latest.size() > capacity) {
                    latest.remove();
                }
            }
            List<Candle> candles =
                    latest.stream().sorted(Comparator.comparing(Candle::time)).toList();
            List<String> lines = lines(candles, shape.volume() >= 0, others);
            reply.notices().forEach(notice -> lines.add(screen.styled(Style.STRONG, "Notice: " + notice)));
            return lines;
        }
    }

    private List<String> lines(List<Candle> candles, boolean hasVolume, boolean others) {
        if (candles.isEmpty()) {
            return new ArrayList<>(List.of("(no candles)"));
        }
        Candle last = candles.getLast();
        String title = (last.symbol() + "  " + candles.getFirst().time() + " to " + last.time()).strip();
        List<String> drawn =
                CandleChart.draw(candles, Math.clamp(screen.height() - OTHER_LINES, FEWEST_ROWS, MOST_ROWS));
        List<String> lines = new ArrayList<>(List.of(screen.styled(Style.STRONG, title)));
        drawn.subList(0, drawn.size() - (hasVolume ? 0 : 1)).forEach(line -> lines.add(screen.adapted(line)));
        if (others) {
            lines.add(screen.styled(Style.FAINT, "This is the first symbol; \\chart NAME SYMBOL chooses one."));
        }
        return lines;
    }

    private int capacity() {
        return Math.max(1, screen.width() - AXIS_WIDTH);
    }
}
