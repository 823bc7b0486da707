package io.kdb.sql.window;

import io.kdb.sql.time.Interval;
import java.time.ZoneId;

/** The rows of its partition that a window call reads for the current row. */
public sealed interface Frame {
    Rows RUNNING = new Rows(-Rows.UNBOUNDED, 0);
    Rows WHOLE = new Rows(-Rows.UNBOUNDED, Rows.UNBOUNDED);
    Range UP_TO_PEERS = new Range(Edge.UNBOUNDED, Edge.PEERS);

    /** Whether it reaches back to the first row of the partition. */
    boolean isUnboundedBefore();

    /** Whether it reaches rows that come after the current one and do not tie with it. */
    boolean readsLaterRows();

    /** From one row to another, both included, counted from the current one: -1 is the row before it. */
    record Rows(long start, long end) implements Frame {
        /** More rows than any partition has, and few enough to add to a row's position. */
        public static final long UNBOUNDED = 1L << 61;

        public Rows {
            start = Math.clamp(start, -UNBOUNDED, UNBOUNDED);
            end = Math.clamp(end, -UNBOUNDED, UNBOUNDED);
        }

        @Override
        public boolean isUnboundedBefore() {
            return start == -UNBOUNDED;
        }

        @Override
        public boolean readsLaterRows() {
            return end > 0;
        }

        @Override
        public String toString() {
            return "rows " + describe(start) + " to " + describe(end);
        }

        private static String describe(long offset) {
            String side = offset < 0 ? " preceding" : " following";
            return offset == 0 ? "current" : Math.abs(offset) == UNBOUNDED ? "unbounded" : Math.abs(offset) + side;
        }
    }

    /** From one ordering value to another, both included. */
    record Range(Edge start, Edge end) implements Frame {
        @Override
        public boolean isUnboundedBefore() {
            return start instanceof Edge.Unbounded;
        }

        @Override
        public boolean readsLaterRows() {
            return end instanceof Edge.Unbounded || (end instanceof Edge.Offset offset && !offset.preceding());
        }

        @Override
        public String toString() {
            return "range " + describe(start) + " to " + describe(end);
        }

        private static String describe(Edge edge) {
            return switch (edge) {
                case Edge.Unbounded _ -> "unbounded";
                case Edge.Peers _ -> "current";
                case Edge.Offset offset -> offset.distance() + (offset.preceding() ? " preceding" : " following");
            };
        }
    }

    /** One end of a {@link Range}. */
    sealed interface Edge {
        Edge UNBOUNDED = new Unbounded();
        Edge PEERS = new Peers();

        /** The end of the partition. */
        record Unbounded() implements Edge {}

        /** The end of the rows that tie with the current one. */
        record Peers() implements Edge {}

        /**
         * A distance from the current row's value of the window's one ordering key.
         *
         * @param distance not negative: an {@link Interval} for a timestamp, else a Long, a Double or a BigDecimal, as
         *     the key's values are
         * @param zone whose calendar gives days and months their length
         */
        record Offset(Object distance, boolean preceding, ZoneId zone) implements Edge {}
    }
}
