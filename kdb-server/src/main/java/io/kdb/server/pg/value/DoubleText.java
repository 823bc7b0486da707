package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Bytes;

/** Writes a double as PostgreSQL does: the fewest digits that read back the same, plain from 0.0001 to below 1e+15. */
final class DoubleText {
    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int GREATEST_PLAIN_EXPONENT = 14;

    /** No two decimals of up to 15 digits are the same double, so one that reads back is the shortest. */
    private static final double SHORT_BELOW = 1e9;

    private static final int SHORT_DECIMALS = 6;
    private static final long SHORT_SCALE = 1_000_000;

    private final StringBuilder digits = new StringBuilder();

    void write(double value, Bytes out) {
        if (!Double.isFinite(value)) {
            out.text(Double.isNaN(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
            return;
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            out.int8('-');
        }
        double size = Math.abs(value);
        long scaled = (long) (size * SHORT_SCALE + 0.5);
        if (size == 0 || (size >= 1e-4 && size < SHORT_BELOW && (double) scaled / SHORT_SCALE == size)) {
            out.decimal(scaled / SHORT_SCALE).fraction(scaled % SHORT_SCALE, SHORT_DECIMALS);
        } else {
            layOut(findDigits(size), out);
        }
    }

    /** Leaves the significant digits in the builder, and returns the power of ten of the first. */
    private int findDigits(double size) {
        digits.setLength(0);
        digits.append(size);
        int exponent = 0;
        int letter = digits.indexOf("E");
        if (letter >= 0) {
            exponent = Integer.parseInt(digits, letter + 1, digits.length(), 10);
            digits.setLength(letter);
        }
        int point = digits.indexOf(".");
        digits.deleteCharAt(point);
        for (exponent += point - 1; digits.charAt(0) == '0'; exponent--) {
            digits.deleteCharAt(0);
        }
        while (digits.charAt(digits.length() - 1) == '0') {
            digits.setLength(digits.length() - 1);
        }
        return exponent;
    }

    private void layOut(int exponent, Bytes out) {
        boolean plain = exponent >= LEAST_PLAIN_EXPONENT && exponent <= GREATEST_PLAIN_EXPONENT;
        int point = plain ? exponent + 1 : 1;
        for (int i = Math.min(0, point - 1); i < Math.max(point, digits.length()); i++) {
            if (i == point) {
                out.int8('.');
            }
            out.int8(i >= 0 && i < digits.length() ? digits.charAt(i) : '0');
        }
        if (!plain) {
            int power = Math.abs(exponent);
            out.int8('e').int8(exponent < 0 ? '-' : '+').digits(power, power < 100 ? 2 : 3);
        }
    }
}
