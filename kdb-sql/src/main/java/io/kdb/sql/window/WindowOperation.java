package io.kdb.sql.window;

import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.aggregate.BasicAggregates;
import java.util.Locale;

/** What a window call computes from its frame. Every window function is an expression over one or more of these. */
public sealed interface WindowOperation {
    /** The number of rows in the frame, or with an argument the number of its values that are not NULL. */
    WindowOperation COUNT = new Aggregate(BasicAggregates.COUNT);

    /** The name that SQL has for it. */
    String label();

    /** The place of the row in its partition. The frame is {@link Frame#RUNNING}. */
    enum Ranking implements WindowOperation {
        ROW_NUMBER,
        RANK,
        DENSE_RANK;

        @Override
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The argument's value in one row of the frame, or NULL if it has too few. {@code lag(x, 2)} is the first of a
     * frame that holds just the second row before the current one.
     *
     * @param place counted from 1
     */
    record NthValue(String label, long place, boolean fromEnd, boolean skipNulls) implements WindowOperation {}

    record Aggregate(Aggregation aggregation) implements WindowOperation {
        @Override
        public String label() {
            return aggregation.name();
        }
    }

    /** An average in which every earlier row of the partition has some weight. The frame is {@link Frame#RUNNING}. */
    record Smoothing(Indicator indicator, long period) implements WindowOperation {
        @Override
        public String label() {
            return indicator.name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a {@link Smoothing} smooths: a value, its gains and losses, or the true range of (high, low, close). */
    enum Indicator {
        EMA,
        RSI,
        ATR
    }
}
