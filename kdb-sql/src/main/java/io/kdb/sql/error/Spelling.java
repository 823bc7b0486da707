package io.kdb.sql.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Guesses which name a misspelt one was meant to be. */
public final class Spelling {
    private static final int LETTERS_PER_SLIP = 3;

    private Spelling() {}

    /** The end of a message, such as {@code  (did you mean 'round'?)}; empty if no name is close. */
    public static String suggestion(String written, Collection<String> names) {
        String lower = written.toLowerCase(Locale.ROOT);
        int allowed = Math.max(1, lower.length() / LETTERS_PER_SLIP);
        return names.stream()
                .filter(name -> Math.abs(name.length() - lower.length()) <= allowed && slips(lower, name) <= allowed)
                .min(Comparator.comparingInt((String name) -> slips(lower, name))
                        .thenComparing(name -> name))
                .map(name -> " (did you mean '" + name + "'?)")
                .orElse("");
    }

    /** How many letters must be added, dropped, changed or exchanged with a neighbour. */
    private static int slips(String a, String name) {
        String b = name.toLowerCase(Locale.ROOT);
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int changed = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
