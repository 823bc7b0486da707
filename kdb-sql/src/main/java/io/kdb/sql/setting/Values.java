package io.kdb.sql.setting;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.time.Zones;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns what a client wrote into a setting's value, or refuses it. */
@FunctionalInterface
interface Values {
    Values ANY = text -> text;
    Values SWITCH = Values::onOrOff;

    /** The value as SHOW gives it. */
    String read(String text);

    static Values oneOf(String... choices) {
        return text -> Arrays.stream(choices)
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new Refusal(String.join(" or ", choices)));
    }

    /** These values, of which KDB honours only one. */
    default Values only(String honoured) {
        return text -> oneOf(honoured).read(read(text));
    }

    static String zone(String text) {
        return nameOf(Zones.parse(text));
    }

    static String nameOf(ZoneId zone) {
        return Zones.isUtc(zone) ? "UTC" : zone.getId();
    }

    /** SQL_ASCII means that bytes are not converted, so it too is UTF-8. */
    static String encoding(String text) {
        return switch (text.replaceAll("[-_' ]", "").toUpperCase(Locale.ROOT)) {
            case "UTF8", "UNICODE" -> "UTF8";
            case "SQLASCII" -> "SQL_ASCII";
            default -> throw new Refusal("UTF8");
        };
    }

    /** The order is for dates such as 03/04/2026, which SQL here does not read at all. */
    static String dateStyle(String text) {
        String order = "MDY";
        for (String word : text.toUpperCase(Locale.ROOT).split(",", -1)) {
            switch (word.strip()) {
                case "ISO" -> {}
                case "MDY", "DMY", "YMD" -> order = word.strip();
                default -> throw new Refusal("ISO");
            }
        }
        return "ISO, " + order;
    }

    static String searchPath(String text) {
        List<String> schemas = Arrays.stream(text.split(",", -1))
                .map(name -> name.strip().replace("\"", ""))
                .toList();
        if (schemas.stream().noneMatch("public"::equalsIgnoreCase)) {
            throw new Refusal("a list with public, the only schema for tables");
        }
        return schemas.stream()
                .map(name -> name.startsWith("$") ? '"' + name + '"' : name)
                .collect(Collectors.joining(", "));
    }

    /** Snapshot isolation is at least as strict as each level that is accepted. */
    static String isolation(String text) {
        if (text.equalsIgnoreCase("serializable")) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "SERIALIZABLE is not supported; transactions have snapshot isolation (REPEATABLE READ)");
        }
        return oneOf("repeatable read", "read committed", "read uncommitted").read(text);
    }

    static String duration(String text) {
        long millis = millis(text);
        return millis == 0 ? "0" : millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms";
    }

    static long millis(String text) {
        Matcher parts = Pattern.compile("(\\d{1,10}) ?(ms|s|min|h|d|)").matcher(text.strip());
        if (!parts.matches()) {
            throw new Refusal("a number of milliseconds, or a time such as '30s' or '5min'");
        }
        TimeUnit unit = switch (parts.group(2)) {
            case "s" -> TimeUnit.SECONDS;
            case "min" -> TimeUnit.MINUTES;
            case "h" -> TimeUnit.HOURS;
            case "d" -> TimeUnit.DAYS;
            default -> TimeUnit.MILLISECONDS;
        };
        return Math.min(unit.toMillis(Long.parseLong(parts.group(1))), Integer.MAX_VALUE);
    }

    private static String onOrOff(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "on", "true", "yes", "1" -> "on";
            case "off", "false", "no", "0" -> "off";
            default -> throw new Refusal("on or off");
        };
    }

    /** Its message says what the value may be. */
    final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refusal(String allowed) {
            super(allowed);
        }
    }
}
