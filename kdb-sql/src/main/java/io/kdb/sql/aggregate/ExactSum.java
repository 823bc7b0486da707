package io.kdb.sql.aggregate;

import java.math.BigDecimal;

/** A sum that is not rounded until it is read, so that taking a term out again leaves no trace of it. */
final class ExactSum {
    private BigDecimal finite = BigDecimal.ZERO;

    // The terms that are infinite upwards and downwards. NaN counts as both.
    private long above;
    private long below;

    /** Adds a Long, Double or BigDecimal if the sign is 1, and takes it out if it is -1. */
    void change(Object term, int sign) {
        if (term instanceof Double real && !Double.isFinite(real)) {
            above += real < 0 ? 0 : sign;
            below += real > 0 ? 0 : sign;
            return;
        }
        BigDecimal exact = switch (term) {
            case Long integer -> BigDecimal.valueOf(integer);
            case Double real -> new BigDecimal(real);
            default -> (BigDecimal) term;
        };
        finite = sign > 0 ? finite.add(exact) : finite.subtract(exact);
    }

    double real() {
        if (above == 0 && below == 0) {
            return finite.doubleValue();
        }
        return (above > 0 ? Double.POSITIVE_INFINITY : 0) + (below > 0 ? Double.NEGATIVE_INFINITY : 0);
    }

    long integer() {
        try {
            return finite.longValueExact();
        } catch (ArithmeticException _) {
            throw LongSum.outOfRange();
        }
    }

    /** The sum of terms that are all finite. */
    BigDecimal decimal() {
        return finite;
    }
}
