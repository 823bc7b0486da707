package io.kdb.store.segment;

import io.kdb.store.column.DataType;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** What the packed integers of a block stand for. */
enum Encoding {
    /** Themselves. */
    INTEGERS(0),
    /** Codes of the column's dictionary. */
    CODES(1),
    /** The doubles {@code integer / 10^scale}. */
    SCALED_DOUBLES(2),
    /** The bits of doubles, with all but the sign flipped in negative ones so that they order as the doubles do. */
    RAW_DOUBLES(3),
    /** The decimals {@code integer / 10^scale}. */
    DECIMALS(4),
    /** Where each row's bytes end: a decimal's digits as one big-endian, two's complement number. */
    WIDE_DECIMALS(5),
    /** Where each row's bytes end: text in UTF-8. */
    TEXT(6);

    /** The greatest scale of {@link #SCALED_DOUBLES}. A double holds the powers of ten up to here exactly. */
    static final int MAX_DOUBLE_SCALE = 22;

    private static final Encoding[] BY_CODE = values();
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, MAX_DOUBLE_SCALE)
            .mapToDouble(scale -> BigInteger.TEN.pow(scale).doubleValue())
            .toArray();

    /** The number that stands for this encoding in a file. The constants are declared in its order. */
    final int code;

    Encoding(int code) {
        this.code = code;
    }

    static Encoding of(int code) {
        return BY_CODE[code];
    }

    /** Whether values of a type are ever stored in this way. */
    boolean suits(DataType type) {
        return switch (this) {
            case INTEGERS -> type.form() == DataType.Form.LONG;
            case CODES -> type.kind() == DataType.Kind.SYMBOL;
            case SCALED_DOUBLES, RAW_DOUBLES -> type.kind() == DataType.Kind.DOUBLE;
            case DECIMALS, WIDE_DECIMALS -> type.kind() == DataType.Kind.DECIMAL;
            case TEXT -> type.kind() == DataType.Kind.STRING;
        };
    }

    static double powerOfTen(int scale) {
        return POWERS_OF_TEN[scale];
    }
}
