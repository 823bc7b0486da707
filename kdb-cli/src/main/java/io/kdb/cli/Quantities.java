package io.kdb.cli;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags. */
final class Quantities {
    private static final Pattern NUMBER_AND_UNIT = Pattern.compile("(\\d{1,18})\\s*([a-z]*)");
    private static final Map<String, Long> BYTES = Map.of(
            "", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "t", 1L << 40, "kb", 1L << 10, "mb", 1L << 20, "gb",
            1L << 30, "tb", 1L << 40);

    private Quantities() {}

    /** Bytes, with {@code k}, {@code m}, {@code g} or {@code t} for powers of 1024. */
    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return positive(text, BYTES, Long.MAX_VALUE, "a size such as 512m or 1g");
        }
    }

    /** The size of a text that must fit in one string. */
    static final class TextSize implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) positive(text, BYTES, 1 << 30, "a size up to 1g, such as 64m");
        }
    }

    /** A depth of nesting, or a number of columns or connections. */
    static final class Thousands implements ITypeConverter<Integer> {
        private static final int MOST = 10_000;

        @Override
        public Integer convert(String text) {
            return (int) positive(text, Map.of("", 1L), MOST, "a number from 1 to " + MOST);
        }
    }

    /** A length of time, which must have its unit. */
    static final class Time implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            Map<String, Long> units = Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L);
            return Duration.ofMillis(positive(text, units, Long.MAX_VALUE, "a time such as 500ms, 30s or 5m"));
        }
    }

    /** A whole number above zero. */
    static final class Count implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return positive(text, Map.of("", 1L), Long.MAX_VALUE, "a whole number above 0");
        }
    }

    /** A number of threads. */
    static final class Threads implements ITypeConverter<Integer> {
        private static final int MOST = 1024;

        @Override
        public Integer convert(String text) {
            return (int) positive(text, Map.of("", 1L), MOST, "a number from 1 to " + MOST);
        }
    }

    /** A TCP port, or 0 for any that is free. */
    static final class Port implements ITypeConverter<Integer> {
        private static final int MOST = 65_535;

        @Override
        public Integer convert(String text) {
            return text.strip().equals("0")
                    ? 0
                    : (int) positive(text, Map.of("", 1L), MOST, "a port from 0 to " + MOST);
        }
    }

    /** A region's name or an offset. */
    static final class Zone implements ITypeConverter<ZoneId> {
        @Override
        public ZoneId convert(String text) {
            try {
                return ZoneId.of(text);
            } catch (DateTimeException _) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time zone such as UTC, America/New_York or +05:45");
            }
        }
    }

    /** A size for people to read, such as {@code 1.5 GiB}. */
    static String inWords(long bytes) {
        int power = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        return power == 0
                ? bytes + " bytes"
                : String.format(Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
    }

    private static long positive(String text, Map<String, Long> units, long most, String wanted) {
        Matcher parts = NUMBER_AND_UNIT.matcher(text.strip().toLowerCase(Locale.ROOT));
        Long unit = parts.matches() ? units.get(parts.group(2)) : null;
        if (unit != null) {
            long count = Long.parseLong(parts.group(1));
            if (count > 0 && count <= most / unit) {
                return count * unit;
            }
        }
        throw new TypeConversionException("'" + text + "' is not " + wanted);
    }
}
