package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Message;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The binary form of {@code numeric}, all in 16-bit fields: the number of digits, the power of the first, the sign, the
 * decimals to show, and the digits, which are in base 10,000.
 */
final class Numerics {
    private static final int GROUP = 4;
    private static final int BASE = 10_000;
    private static final int MOST_PLACES = 250;

    private static final int POSITIVE = 0;
    private static final int NEGATIVE = 0x4000;
    private static final int NOT_A_NUMBER = 0xC000;
    private static final int INFINITY = 0xD000;
    private static final int NEGATIVE_INFINITY = 0xF000;

    private Numerics() {}

    static void write(BigDecimal value, Bytes out) {
        int scale = Math.max(value.scale(), 0);
        int fractionGroups = Math.ceilDiv(scale, GROUP);
        String digits =
                value.setScale(fractionGroups * GROUP).unscaledValue().abs().toString();
        int groups = Math.ceilDiv(digits.length(), GROUP);
        digits = "0".repeat(groups * GROUP - digits.length()) + digits;
        int count = groups;
        while (count > 0 && digits.startsWith("0000", (count - 1) * GROUP)) {
            count--;
        }
        out.int16(count).int16(count == 0 ? 0 : groups - fractionGroups - 1);
        out.int16(value.signum() < 0 ? NEGATIVE : POSITIVE).int16(scale);
        for (int i = 0; i < count; i++) {
            out.int16(Integer.parseInt(digits, i * GROUP, (i + 1) * GROUP, 10));
        }
    }

    /** The number's text form. */
    static String read(Message in) {
        int count = in.count();
        int weight = in.int16();
        int sign = in.count();
        int scale = in.count();
        if (count > MOST_PLACES || Math.abs(weight) > MOST_PLACES || scale > MOST_PLACES * GROUP) {
            throw new SqlException(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, "the number has too many digits");
        }
        BigInteger digits = BigInteger.ZERO;
        for (int i = 0; i < count; i++) {
            int digit = in.count();
            if (digit >= BASE) {
                throw Message.malformed(digit + " is not a digit of a numeric");
            }
            digits = digits.multiply(BigInteger.valueOf(BASE)).add(BigInteger.valueOf(digit));
        }
        BigDecimal size = new BigDecimal(digits, (count - weight - 1) * GROUP).setScale(scale, RoundingMode.DOWN);
        return switch (sign) {
            case POSITIVE -> size.toPlainString();
            case NEGATIVE -> size.negate().toPlainString();
            case NOT_A_NUMBER -> "NaN";
            case INFINITY -> "Infinity";
            case NEGATIVE_INFINITY -> "-Infinity";
            default -> throw Message.malformed(sign + " is not the sign of a numeric");
        };
    }
}
