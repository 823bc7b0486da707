package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.SessionStatement;
import io.kdb.sql.time.Zones;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What SET changes and SHOW reads. */
final class SessionOptions {
    /** Off runs plans as the binder made them. The rows must be the same, which is how tests check the rules. */
    private static final String OPTIMIZER = "optimizer";

    private final ZoneId initialZone;
    private ZoneId zone;
    private boolean optimizes = true;

    SessionOptions(ZoneId zone) {
        initialZone = zone;
        this.zone = zone;
    }

    ZoneId zone() {
        return zone;
    }

    boolean optimizes() {
        return optimizes;
    }

    /** With no value, restores what the session began with. */
    void set(Name name, @Nullable String value) {
        switch (name.text()) {
            case SessionStatement.TIME_ZONE -> zone = value == null ? initialZone : Zones.parse(value);
            case OPTIMIZER -> optimizes = value == null || isOn(name, value);
            default -> throw unknown(name);
        }
    }

    String get(Name name) {
        return switch (name.text()) {
            case SessionStatement.TIME_ZONE -> zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
            case OPTIMIZER -> optimizes ? "on" : "off";
            default -> throw unknown(name);
        };
    }

    private static boolean isOn(Name name, String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "on", "true" -> true;
            case "off", "false" -> false;
            default ->
                throw new SqlException(
                        SqlState.INVALID_PARAMETER_VALUE, name.at(), name + " is on or off, not '" + value + "'");
        };
    }

    private static SqlException unknown(Name name) {
        return new SqlException(
                SqlState.UNDEFINED_OBJECT,
                name.at(),
                "unknown setting '" + name + "' (there are: " + SessionStatement.TIME_ZONE + " " + OPTIMIZER + ")");
    }
}
