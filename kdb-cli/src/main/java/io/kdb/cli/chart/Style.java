package io.kdb.cli.chart;

/** The terminal's colours and weights. NO_COLOR in the environment turns them off. */
public enum Style {
    RISING("32"),
    FALLING("31"),
    STRONG("1"),
    FAINT("2");

    public static final boolean ENABLED =
            System.getenv().getOrDefault("NO_COLOR", "").isEmpty();

    private final String code;

    Style(String code) {
        this.code = code;
    }

    public static Style of(Candle candle) {
        return candle.rose() ? RISING : FALLING;
    }

    public String apply(String text) {
        return ENABLED ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
