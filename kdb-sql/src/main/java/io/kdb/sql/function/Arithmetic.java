package io.kdb.sql.function;

import io.kdb.store.column.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators, with what each does to one pair of exact numbers. */
enum Arithmetic {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    MODULO;

    boolean commutes() {
        return this == ADD || this == MULTIPLY;
    }

    boolean divides() {
        return this == DIVIDE || this == MODULO;
    }

    long exact(long a, long b) {
        return switch (this) {
            case ADD -> Math.addExact(a, b);
            case SUBTRACT -> Math.subtractExact(a, b);
            case MULTIPLY -> Math.multiplyExact(a, b);
            case DIVIDE -> Math.divideExact(a, b);
            case MODULO -> a % b;
        };
    }

    /** The result in a type from {@link #resultType}, or NULL for a division by zero. */
    @Nullable
    BigDecimal exact(BigDecimal a, BigDecimal b, DataType type) {
        if (divides() && b.signum() == 0) {
            return null;
        }
        BigDecimal result = switch (this) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> a.divide(b, type.scale(), RoundingMode.HALF_UP);
            case MODULO -> a.remainder(b);
        };
        return Decimals.fit(result, type);
    }

    /** The DECIMAL that holds every result, as far as 38 digits allow. Only a quotient is rounded. */
    DataType resultType(DataType a, DataType b) {
        int whole = Math.max(Decimals.wholeDigits(a), Decimals.wholeDigits(b));
        int scale = Math.max(a.scale(), b.scale());
        return switch (this) {
            case ADD, SUBTRACT -> Decimals.type(whole + 1, scale);
            case MULTIPLY -> Decimals.type(Decimals.wholeDigits(a) + Decimals.wholeDigits(b), a.scale() + b.scale());
            case DIVIDE -> Decimals.quotientType(Decimals.wholeDigits(a) + b.scale(), scale);
            case MODULO -> Decimals.type(whole, scale);
        };
    }
}
