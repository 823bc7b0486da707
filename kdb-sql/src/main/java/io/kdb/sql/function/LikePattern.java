package io.kdb.sql.function;

import io.kdb.sql.budget.Allowance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of LIKE, as the pieces between its {@code %} signs. The first piece must start the text and the last must
 * end it; each other is taken where it first fits, so a match never goes back.
 */
final class LikePattern {
    private static final int ANY_CHARACTER = -1;
    private static final int NO_MATCH = -1;

    private final List<int[]> pieces = new ArrayList<>();
    private final boolean anyCase;

    /** Absent if a piece has a {@code _}, or if the case is ignored in a short pattern. */
    private final @Nullable LiteralPattern literal;

    /** An empty {@code escape} means that there is none. */
    LikePattern(String pattern, String escape, boolean anyCase) {
        if (Texts.length(escape) > 1) {
            throw Failures.invalidArgument("the ESCAPE of LIKE must be one character or none");
        }
        this.anyCase = anyCase;
        int[] characters = pattern.codePoints().toArray();
        IntStream.Builder piece = IntStream.builder();
        boolean escaped = false;
        for (int character : characters) {
            if (escaped) {
                piece.add(fold(character));
                escaped = false;
            } else if (escape.indexOf(character) >= 0) {
                escaped = true;
            } else if (character == '%') {
                pieces.add(piece.build().toArray());
                piece = IntStream.builder();
            } else {
                piece.add(character == '_' ? ANY_CHARACTER : fold(character));
            }
        }
        if (escaped) {
            throw Failures.invalidArgument("the LIKE pattern '" + pattern + "' ends with its escape character");
        }
        pieces.add(piece.build().toArray());
        boolean isLiteral = (!anyCase || pattern.length() > TextSearch.SHORT)
                && pieces.stream().flatMapToInt(Arrays::stream).noneMatch(c -> c == ANY_CHARACTER);
        literal = isLiteral
                ? new LiteralPattern(pieces.stream()
                        .map(each -> new String(each, 0, each.length))
                        .toArray(String[]::new))
                : null;
    }

    /** The pattern as one that stored bytes can be searched for, if it is one. */
    @Nullable
    LiteralPattern literal() {
        return anyCase ? null : literal;
    }

    boolean matches(String text) {
        return literal == null ? matchesByCharacter(text) : literal.matches(anyCase ? folded(text) : text);
    }

    private String folded(String text) {
        int[] characters = text.codePoints().map(this::fold).toArray();
        return new String(characters, 0, characters.length);
    }

    private boolean matchesByCharacter(String text) {
        int position = matchAt(text, 0, pieces.getFirst());
        if (pieces.size() == 1) {
            return position == text.length();
        }
        for (int i = 1; i < pieces.size() - 1 && position != NO_MATCH; i++) {
            position = find(text, position, pieces.get(i));
        }
        int[] last = pieces.getLast();
        return position != NO_MATCH
                && text.codePointCount(position, text.length()) >= last.length
                && matchAt(text, text.offsetByCodePoints(text.length(), -last.length), last) != NO_MATCH;
    }

    /** The end of the piece's first occurrence from an index on. */
    private int find(String text, int from, int[] piece) {
        int start = from;
        int end = matchAt(text, start, piece);
        while (end == NO_MATCH && start < text.length()) {
            if (piece.length > TextSearch.SHORT) {
                Allowance.current().checkCancelled();
            }
            start += Character.charCount(text.codePointAt(start));
            end = matchAt(text, start, piece);
        }
        return end;
    }

    /** The end of the piece, if it occurs at an index. */
    private int matchAt(String text, int start, int[] piece) {
        int index = start;
        for (int wanted : piece) {
            if (index == text.length() || (wanted != ANY_CHARACTER && wanted != fold(text.codePointAt(index)))) {
                return NO_MATCH;
            }
            index += Character.charCount(text.codePointAt(index));
        }
        return index;
    }

    private int fold(int character) {
        return anyCase ? Character.toLowerCase(character) : character;
    }
}
