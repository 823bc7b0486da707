package io.kdb.sql.function;

import java.util.List;

/**
 * The declaration of a function or an operator.
 *
 * @param names its name, then its aliases, in lower case
 * @param signatures of two that fit a call equally well, the earlier is taken
 */
public record SqlFunction(List<String> names, String help, List<Signature> signatures) {
    /** Declares a function whose names are separated by commas. */
    public static SqlFunction function(String names, String help, Signature... signatures) {
        return new SqlFunction(List.of(names.split(", ")), help, List.of(signatures));
    }

    public String name() {
        return names.getFirst();
    }

    /** Each signature as text: {@code round(DOUBLE[, LONG]) -> DOUBLE}. */
    public List<String> usages() {
        return signatures.stream().map(signature -> signature.describe(name())).toList();
    }
}
