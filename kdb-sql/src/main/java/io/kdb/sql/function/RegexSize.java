package io.kdb.sql.function;

import java.util.ArrayDeque;
import java.util.Deque;

/** Measures a regular expression before it is compiled. RE2/J writes counted repeats out, so nested ones multiply. */
final class RegexSize {
    private static final int LONGEST_COUNT = "{1000,1000}".length();

    private RegexSize() {}

    /** About how many parts the expression has once it is written out. It need not be valid. */
    static double of(String expression) {
        Deque<Double> groupStarts = new ArrayDeque<>();
        double size = 0;
        double lastItem = 0;
        int at = 0;
        while (at < expression.length()) {
            char c = expression.charAt(at);
            int end = endOfItem(expression, at);
            if (c == '{' && end > at + 1) {
                double repeated = lastItem * largestNumber(expression.substring(at + 1, end - 1));
                size += repeated - lastItem;
                lastItem = repeated;
            } else if (c == ')' && !groupStarts.isEmpty()) {
                lastItem = ++size - groupStarts.pop();
            } else {
                if (c == '(') {
                    groupStarts.push(size);
                }
                lastItem = expression.startsWith("\\Q", at) ? end - at : 1;
                size += lastItem;
            }
            at = end;
            if (size > Integer.MAX_VALUE) {
                break;
            }
        }
        return Math.max(size, expression.length());
    }

    private static int endOfItem(String expression, int start) {
        return switch (expression.charAt(start)) {
            case '\\' -> expression.startsWith("Q", start + 1) ? after(expression, "\\E", start) : start + 2;
            case '[' -> endOfClass(expression, start);
            case '{' -> {
                String ahead = expression.substring(start, Math.min(start + LONGEST_COUNT, expression.length()));
                String count = ahead.substring(0, ahead.indexOf('}') + 1);
                yield start + (count.matches("\\{\\d+(,\\d*)?}") ? count.length() : 1);
            }
            default -> start + 1;
        };
    }

    /** A bracket that comes first is a member, as in {@code []a]}. */
    private static int endOfClass(String expression, int start) {
        int first = start + (expression.startsWith("^", start + 1) ? 2 : 1);
        int at = first;
        while (at < expression.length() && (at == first || expression.charAt(at) != ']')) {
            int named = expression.startsWith("[:", at)
                    ? expression.indexOf(":]", at, Math.min(at + LONGEST_COUNT, expression.length()))
                    : -1;
            at = named > at + 1 ? named + 2 : at + (expression.charAt(at) == '\\' ? 2 : 1);
        }
        return at + 1;
    }

    private static int after(String expression, String mark, int from) {
        int found = expression.indexOf(mark, from);
        return found < 0 ? expression.length() : found + mark.length();
    }

    private static int largestNumber(String count) {
        int largest = 1;
        for (String number : count.split(",")) {
            largest = Math.max(largest, Integer.parseInt(number));
        }
        return largest;
    }
}
