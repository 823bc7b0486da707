package io.kdb.sql.sort;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * Places the values of one sort key among a few marks. Each distinct mark has a place of its own, as have NULL and each
 * gap beside a mark, and the places rise in the key's order. So a value and a mark compare as their places do.
 */
final class Scale {
    private final RowOrder.Key key;

    /** The distinct marks but NULL, ascending. */
    private final Object[] marks;

    /** The marks as ordered longs if they are numbers, and then the greatest long until the length is a power of two. */
    private final long[] words;

    private final VectorBuffer buffer = new VectorBuffer();

    /** For each code of a dictionary, its place plus one, or 0 until it is met. */
    private int[] placeOfCode = {};

    private @Nullable SymbolTable symbols;

    Scale(RowOrder.Key key, Vector column, int count) {
        this.key = key;
        Set<Object> distinct = new TreeSet<>(Values::compare);
        for (int row = 0; row < count; row++) {
            if (column.get(row) instanceof Object value) {
                distinct.add(value);
            }
        }
        marks = distinct.toArray();
        words = new long[BitUtil.findNextPositivePowerOfTwo(marks.length + 1)];
        Arrays.fill(words, Long.MAX_VALUE);
        for (int i = 0; i < marks.length; i++) {
            words[i] = switch (marks[i]) {
                case Long integer -> integer;
                case Double number -> Values.orderedBits(number);
                default -> 0;
            };
        }
    }

    /** A bound on the places. */
    int places() {
        return 2 * marks.length + 3;
    }

    /** The place of each row, valid until the next call. */
    int[] placesOf(Vector column, int size) {
        int[] places = buffer.codes(size);
        if (column.isConstant()) {
            Arrays.fill(places, 0, size, placeOf(column.get(0)));
            return places;
        }
        FlatVector flat = column.flat(size);
        switch (flat) {
            case LongVector _, DoubleVector _ -> placeNumbers(Values.ordered(flat, size, buffer), size, places);
            case SymbolVector coded -> placeCodes(coded, size, places);
            case ObjectVector objects -> {
                for (int row = 0; row < size; row++) {
                    places[row] = placeOf(objects.get(row));
                }
            }
        }
        return places;
    }

    /** All rows take each step of a binary search together, so that none waits for its own last load. */
    private void placeNumbers(LongVector numbers, int size, int[] places) {
        long[] values = numbers.values();
        Arrays.fill(places, 0, size, 0);
        for (int step = words.length / 2; step > 0; step /= 2) {
            for (int row = 0; row < size; row++) {
                places[row] += step & below(words[places[row] + step - 1], values[row]);
            }
        }
        for (int row = 0; row < size; row++) {
            int before = places[row];
            int equal = 1 + below(values[row], words[before]);
            places[row] = directed(Math.min(2 * before + equal, 2 * marks.length));
        }
        for (int row = 0; numbers.nulls() != null && row < size; row++) {
            places[row] = numbers.isNull(row) ? placeOf(null) : places[row];
        }
    }

    /** All ones if {@code left < right}, and else 0, without a branch that the processor would mispredict. */
    private static int below(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >> (Long.SIZE - 1));
    }

    private void placeCodes(SymbolVector coded, int size, int[] places) {
        if (coded.symbols() != symbols || placeOfCode.length < coded.symbols().size()) {
            symbols = coded.symbols();
            placeOfCode = new int[2 * symbols.size()];
        }
        int[] codes = coded.codes();
        for (int row = 0; row < size; row++) {
            if (placeOfCode[codes[row]] == 0) {
                placeOfCode[codes[row]] = placeOf(coded.get(row)) + 1;
            }
            places[row] = placeOfCode[codes[row]] - 1;
        }
    }

    int placeOf(@Nullable Object value) {
        if (value == null) {
            return key.nullsFirst() ? 0 : places() - 1;
        }
        int found = Arrays.binarySearch(marks, value, Values::compare);
        return directed(found >= 0 ? 2 * found + 1 : 2 * (-found - 1));
    }

    /** Turns a place among the ascending marks into one in the key's order, with room for NULL before it. */
    private int directed(int place) {
        return 1 + (key.descending() ? 2 * marks.length - place : place);
    }
}
