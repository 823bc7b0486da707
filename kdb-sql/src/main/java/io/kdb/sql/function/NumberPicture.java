package io.kdb.sql.function;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A format of {@code to_char} for numbers: {@code 9} is a digit, {@code 0} a digit that shows even as a leading zero,
 * with separators and one point. The result has a fixed width, with a place for the sign, unless {@code FM} comes first.
 */
final class NumberPicture {
    private static final Pattern FORM = Pattern.compile("(FM)?([90,]*)(?:\\.([90]*))?");

    private final boolean compact;
    private final String whole;
    private final String fraction;
    private final String digits;
    private final DecimalFormat format = new DecimalFormat("", DecimalFormatSymbols.getInstance(Locale.ROOT));

    NumberPicture(String picture) {
        Matcher parts =
                FORM.matcher(picture.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
        if (!parts.matches()) {
            throw Failures.invalidArgument("unsupported number format '" + picture
                    + "' (use FM, 9, 0, commas and a point, as in 'FM999,990.00')");
        }
        boolean hasPoint = parts.group(3) != null;
        compact = parts.group(1) != null;
        whole = parts.group(2);
        fraction = hasPoint ? "." + parts.group(3) : "";
        digits = whole.replace(",", "");
        int places = Math.max(0, fraction.length() - 1);
        format.setRoundingMode(RoundingMode.HALF_UP);
        format.setGroupingUsed(whole.contains(","));
        format.setGroupingSize(Math.min(Byte.MAX_VALUE, whole.length() - whole.lastIndexOf(',') - 1));
        format.setMinimumIntegerDigits(digits.contains("0") ? digits.length() - digits.indexOf('0') : hasPoint ? 0 : 1);
        format.setMaximumFractionDigits(places);
        format.setMinimumFractionDigits(compact ? Math.max(0, fraction.lastIndexOf('0')) : places);
        format.setDecimalSeparatorAlwaysShown(hasPoint);
    }

    String format(double value) {
        return Double.isFinite(value) ? format(BigDecimal.valueOf(value)) : ValueText.format(value);
    }

    /** A number with too many digits shows as {@code #} signs. */
    String format(BigDecimal value) {
        BigDecimal rounded = value.setScale(format.getMaximumFractionDigits(), RoundingMode.HALF_UP);
        boolean fits = rounded.abs().compareTo(BigDecimal.TEN.pow(digits.length())) < 0;
        String magnitude = fits ? format.format(rounded.abs()) : (whole + fraction).replaceAll("\\d", "#");
        String text = (rounded.signum() < 0 ? "-" : "") + magnitude;
        return compact ? text : " ".repeat(Math.max(0, 1 + whole.length() + fraction.length() - text.length())) + text;
    }
}
