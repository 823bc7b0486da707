package io.kdb.sql.setting;

import io.kdb.sql.exec.QueryLimits;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One session's settings. Any thread may use them, as those of a query do for {@code set_config}. */
public final class SessionOptions {
    /** All that has been set: for the session, and above that for the open transaction. */
    public record State(Map<Setting, String> session, Map<Setting, String> local) {}

    private final Map<Setting, String> initial = new ConcurrentHashMap<>();
    private final BooleanSupplier isAdmin;
    private volatile State state = new State(Map.of(), Map.of());

    public SessionOptions(ZoneId zone, String user, BooleanSupplier isAdmin) {
        this.isAdmin = isAdmin;
        initial.put(Setting.TIMEZONE, Values.nameOf(zone));
        initial.put(Setting.SESSION_AUTHORIZATION, user);
    }

    public String get(Setting setting) {
        State now = state;
        String set = now.local().getOrDefault(setting, now.session().get(setting));
        return set != null ? set : initial(setting);
    }

    /** What RESET restores. */
    public String initial(Setting setting) {
        return switch (setting) {
            case TRANSACTION_READ_ONLY -> get(Setting.DEFAULT_TRANSACTION_READ_ONLY);
            case TRANSACTION_ISOLATION -> get(Setting.DEFAULT_TRANSACTION_ISOLATION);
            case IS_SUPERUSER -> isAdmin.getAsBoolean() ? "on" : "off";
            default -> initial.getOrDefault(setting, setting.initial());
        };
    }

    /** The settings that a PostgreSQL client is told of, by name. */
    public Map<String, String> reported() {
        Map<String, String> reported = new LinkedHashMap<>();
        Setting.REPORTED.forEach(setting -> reported.put(setting.toString(), get(setting)));
        return reported;
    }

    /** A value from a PostgreSQL client's first message, in which a zone such as GMT+3 is west of Greenwich. */
    public void startWith(String name, String text) {
        Setting setting = Setting.named(name);
        String meant = setting == Setting.TIMEZONE && text.matches("(GMT|UTC)[+-].*")
                ? (text.charAt(3) == '+' ? "GMT-" : "GMT+") + text.substring(4)
                : text;
        initial.put(setting, setting.read(meant));
    }

    /**
     * Changes a setting.
     *
     * @param text absent to restore what the session began with
     * @param local whether it lasts only until the transaction ends
     */
    public synchronized void set(Setting setting, @Nullable String text, boolean local) {
        String value = text == null ? initial(setting) : setting.read(text);
        State now = state;
        state = local || setting.isOfTransaction()
                ? new State(now.session(), with(now.local(), setting, value))
                : new State(
                        with(now.session(), setting, text == null ? null : value), with(now.local(), setting, null));
    }

    public void resetAll() {
        Map<Setting, String> kept = new HashMap<>(state.local());
        kept.keySet().removeIf(setting -> !setting.isOfTransaction());
        state = new State(Map.of(), Map.copyOf(kept));
    }

    public State state() {
        return state;
    }

    public void restore(State earlier) {
        state = earlier;
    }

    public void endTransaction() {
        if (!state.local().isEmpty()) {
            state = new State(state.session(), Map.of());
        }
    }

    public ZoneId zone() {
        String name = get(Setting.TIMEZONE);
        return name.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(name);
    }

    public boolean isOn(Setting setting) {
        return get(setting).equals("on");
    }

    public Duration duration(Setting setting) {
        String text = get(setting);
        return text.equals("0") ? Duration.ZERO : Duration.ofMillis(Values.millis(text));
    }

    /** The database's limits, with the session's timeout if that is shorter. */
    public QueryLimits narrow(QueryLimits limits) {
        Duration timeout = duration(Setting.STATEMENT_TIMEOUT);
        return timeout.isZero() ? limits : limits.within(timeout.toNanos());
    }

    private static Map<Setting, String> with(Map<Setting, String> values, Setting setting, @Nullable String value) {
        Map<Setting, String> changed = new HashMap<>(values);
        changed.compute(setting, (_, _) -> value);
        return Map.copyOf(changed);
    }
}
