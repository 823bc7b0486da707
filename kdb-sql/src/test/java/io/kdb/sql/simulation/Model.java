package io.kdb.sql.simulation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the database must hold, in lists and maps. It shares no code with the engine. */
final class Model {
    static final Comparator<Row> TIME_ORDER =
            Comparator.comparingLong(Row::minute).thenComparingInt(Row::arrival);

    /**
     * One view.
     *
     * @param least the quantity that its rows exceed
     * @param kept the expired rows that it still counts; with a schedule, what its refreshes have read or written
     */
    record ViewState(int least, List<Row> kept) {
        ViewState keeping(List<Row> more) {
            return new ViewState(
                    least, Stream.concat(kept.stream(), more.stream()).toList());
        }
    }

    final Map<String, List<Row>> tables = new TreeMap<>();

    final Map<View, ViewState> views = new EnumMap<>(View.class);
    final Map<String, String> roles = new TreeMap<>();
    final Set<String> idempotencyKeys = new HashSet<>();

    // Of the table ticks: the default of its column note, if it has that; its key; and its TTL, or 0.
    String note;
    String key = "sym";
    int ttlDays;

    /** The time before which the view bars has no rows, once its own TTL has dropped some. */
    Long barsHorizon;

    /** When the view history was created or last refreshed, as stored, and as its schedule counts in this process. */
    private long lastRefresh;

    private long scheduleOrigin;

    Model copy() {
        Model copy = new Model();
        tables.forEach((name, rows) -> copy.tables.put(name, new ArrayList<>(rows)));
        copy.views.putAll(views);
        copy.roles.putAll(roles);
        copy.idempotencyKeys.addAll(idempotencyKeys);
        copy.note = note;
        copy.key = key;
        copy.ttlDays = ttlDays;
        copy.barsHorizon = barsHorizon;
        copy.lastRefresh = lastRefresh;
        copy.scheduleOrigin = scheduleOrigin;
        return copy;
    }

    List<Row> rows(String table) {
        return tables.get(table);
    }

    ViewState view(View view) {
        return views.get(view);
    }

    void define(View view, int least, long now) {
        views.put(view, new ViewState(least, List.of()));
        forgetKept(view);
        if (view == View.HISTORY) {
            lastRefresh = now;
            scheduleOrigin = now;
        }
    }

    void forgetKept(View view) {
        views.computeIfPresent(view, (_, state) -> new ViewState(state.least, List.of()));
        if (view == View.BARS) {
            barsHorizon = null;
            forgetKept(View.DAYS);
        }
    }

    /** Takes ticks away, and leaves them to the views that read them. */
    void dropTicks(Predicate<Row> dropped) {
        List<Row> gone = rows("ticks").stream().filter(dropped).toList();
        rows("ticks").removeIf(dropped);
        views.replaceAll((view, state) -> view.source().equals("ticks") ? state.keeping(gone) : state);
    }

    void expireTicks(long now) {
        if (ttlDays > 0) {
            long newest = rows("ticks").stream().mapToLong(Row::minute).max().orElse(now);
            long oldestKept = Math.min(now, newest) - ttlDays * Row.DAY;
            dropTicks(tick -> tick.floor(Row.DAY) + Row.DAY <= oldestKept);
        }
    }

    /** Takes bars away, and leaves them to the view days. */
    void expireBars(long now) {
        if (view(View.BARS) instanceof ViewState state && View.BARS.hasTtl(state.least)) {
            List<Row> bars = View.volumes(this);
            long newest = bars.stream().mapToLong(Row::minute).max().orElse(now);
            long horizon = (Math.min(now, newest) / Row.DAY - View.TTL_DAYS) * Row.DAY;
            List<Row> gone = bars.stream().filter(bar -> bar.minute() < horizon).toList();
            if (!gone.isEmpty()) {
                barsHorizon = horizon;
                views.computeIfPresent(View.DAYS, (_, days) -> days.keeping(gone));
            }
        }
    }

    void restart() {
        scheduleOrigin = lastRefresh;
    }

    /** A schedule starts afresh if the clock has gone back by more than its interval. */
    void noticeClock(long now) {
        if (scheduleOrigin > now + Row.HOUR) {
            scheduleOrigin = now;
        }
    }

    void runSchedule(long now) {
        if (view(View.HISTORY) instanceof ViewState history && now / Row.HOUR > scheduleOrigin / Row.HOUR) {
            long count = rows("feed").stream()
                    .filter(row -> row.qty() > history.least)
                    .count();
            views.put(View.HISTORY, history.keeping(List.of(Row.total(now, count))));
            lastRefresh = now;
            scheduleOrigin = now;
        }
    }
}
