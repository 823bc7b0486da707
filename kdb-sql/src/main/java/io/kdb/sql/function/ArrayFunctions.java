package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.ARRAY;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.INT;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.expr.Expr;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions on arrays. */
final class ArrayFunctions {
    private static final DataType TEXTS = DataType.arrayOf(DataType.STRING);

    static final List<SqlFunction> ALL = List.of(
            function(
                    "array_element",
                    "The element with a subscript, as `a[i]` gives it; NULL outside the array.",
                    takes(ARRAY, LONG)
                            .binds(
                                    ANY,
                                    site -> site.rows(
                                            site.argument(0).type().element(),
                                            row -> row.array(0).at(row.integer(1))))),
            function(
                    "array_slice",
                    "The elements from one subscript to another, as `a[i:j]` gives them.",
                    takes(ARRAY, LONG, LONG)
                            .binds(
                                    ARRAY,
                                    site -> site.rows(
                                            site.argument(0).type(),
                                            row -> row.array(0).slice(row.integer(1), row.integer(2))))),
            function(
                    "cardinality",
                    "The number of elements.",
                    takes(ARRAY).rows(INT, row -> row.array(0).size())),
            ofDimension("array_length", "The number of elements", ArrayValue::size),
            ofDimension("array_lower", "The first subscript", ArrayValue::lower),
            ofDimension("array_upper", "The last subscript", array -> array.lower() + array.size() - 1),
            function(
                    "array_position",
                    "The subscript of the first element that is a value, which may be NULL; NULL if none is.",
                    takes(ANY, ANY)
                            .binds(
                                    INT,
                                    site -> ArrayExpressions.withElement(site, 1)
                                            .rowsWithNulls(
                                                    DataType.INT,
                                                    row -> row.value(0) instanceof ArrayValue array
                                                            ? array.position(row.value(1))
                                                            : null))),
            function(
                    "array_remove",
                    "An array without the elements that are a value, which may be NULL.",
                    takes(ANY, ANY).binds(ARRAY, ArrayFunctions::remove)),
            function(
                    "array_cat",
                    "The elements of one array and then another, as `||` gives them.",
                    takes(ANY, ANY).binds(ARRAY, ArrayFunctions::concatenate)),
            function(
                    "array_append",
                    "An array with one more element at its end.",
                    takes(ANY, ANY).binds(ARRAY, site -> extend(ArrayExpressions.withElement(site, 1), 1))),
            function(
                    "array_prepend",
                    "An array with one more element, the first argument, at its start.",
                    takes(ANY, ANY).binds(ARRAY, site -> extend(ArrayExpressions.withElement(site, 0), 0))),
            function(
                    "array_ndims",
                    "The number of dimensions: 1, or NULL for an empty array.",
                    takes(ARRAY).rows(INT, row -> row.array(0).size() > 0 ? 1 : null)),
            function(
                    "array_to_string",
                    "The elements with a separator between them. NULLs are left out, or written as the third argument.",
                    takes(ARRAY, STRING).binds(STRING, ArrayFunctions::join),
                    takes(ARRAY, STRING, STRING).binds(STRING, ArrayFunctions::join)),
            function(
                    "string_to_array",
                    "The fields of a text between separators, or its characters if the separator is NULL. A field that is the third argument becomes NULL.",
                    takes(STRING, STRING).binds(ARRAY, site -> site.rowsWithNulls(TEXTS, ArrayFunctions::split)),
                    takes(STRING, STRING, STRING)
                            .binds(ARRAY, site -> site.rowsWithNulls(TEXTS, ArrayFunctions::split))),
            ofTwo(
                    "@>",
                    "Whether the left array has every element of the right.",
                    row -> shared(row, 1, 0) == row.array(1).size()),
            ofTwo(
                    "<@",
                    "Whether the right array has every element of the left.",
                    row -> shared(row, 0, 1) == row.array(0).size()),
            ofTwo("&&", "Whether two arrays have an element in common.", row -> shared(row, 0, 1) > 0));

    private ArrayFunctions() {}

    /** {@code ||} where an operand is an array. The other is an element if its type says so. */
    static Expr joinOrExtend(CallSite site) {
        for (int side = 0; side < 2; side++) {
            if (Coercions.cost(site.argument(side), ARRAY) >= Coercions.IMPOSSIBLE) {
                return extend(ArrayExpressions.withElement(site, side), side);
            }
        }
        return concatenate(site);
    }

    private static SqlFunction ofDimension(String name, String help, Function<ArrayValue, Integer> body) {
        return function(
                name,
                help + " in dimension 1; NULL for an empty array or another dimension.",
                takes(ARRAY, LONG)
                        .rows(
                                INT,
                                row -> row.integer(1) == 1 && row.array(0).size() > 0
                                        ? body.apply(row.array(0))
                                        : null));
    }

    private static SqlFunction ofTwo(String sign, String help, RowKernel.Body body) {
        return function(
                sign,
                help,
                takes(ANY, ANY).binds(BOOLEAN, site -> ofOneType(site).rows(DataType.BOOLEAN, body)));
    }

    private static CallSite ofOneType(CallSite site) {
        List<Expr> arrays = Casts.implicit(site.arguments(), Casts.commonType(site.arguments()), site.context());
        return site.with(arrays.stream()
                .map(array -> ArrayExpressions.required(array, site.name(), site.context()))
                .toArray(Expr[]::new));
    }

    /** How many elements of one argument another has. */
    private static long shared(Row row, int of, int in) {
        return row.array(of).elements().stream()
                .filter(element -> element != null && row.array(in).position(element) != null)
                .count();
    }

    private static Expr remove(CallSite given) {
        CallSite site = ArrayExpressions.withElement(given, 1);
        return site.rowsWithNulls(site.argument(0).type(), row -> {
            if (!(row.value(0) instanceof ArrayValue array)) {
                return null;
            }
            List<@Nullable Object> kept = new ArrayList<>(array.elements());
            kept.removeIf(element -> ArrayValue.compare(element, row.value(1)) == 0);
            return ArrayValue.of(kept);
        });
    }

    private static Expr extend(CallSite site, int elementSide) {
        Expr[] arrays = site.arguments().toArray(Expr[]::new);
        arrays[elementSide] = ArrayExpressions.of(List.of(arrays[elementSide]), site.context());
        return site.call("array_cat", arrays);
    }

    private static Expr concatenate(CallSite given) {
        CallSite site = ofOneType(given);
        return site.rowsWithNulls(site.argument(0).type(), row -> {
            if (!(row.value(0) instanceof ArrayValue left && row.value(1) instanceof ArrayValue right)) {
                return row.value(row.value(0) == null ? 1 : 0);
            }
            ArrayValue.checkSize((long) left.size() + right.size());
            List<@Nullable Object> all = new ArrayList<>(left.elements());
            all.addAll(right.elements());
            return ArrayValue.of(all);
        });
    }

    private static Expr join(CallSite site) {
        DataType type = site.argument(0).type().element();
        return site.rowsWithNulls(DataType.STRING, row -> {
            if (!(row.value(0) instanceof ArrayValue array && row.value(1) instanceof String separator)) {
                return null;
            }
            List<String> parts = new ArrayList<>();
            for (Object element : array.elements()) {
                if (element != null) {
                    parts.add(ValueText.format(element, type));
                } else if (row.count() > 2 && row.value(2) instanceof String absent) {
                    parts.add(absent);
                }
            }
            return Texts.join(separator, parts);
        });
    }

    private static @Nullable ArrayValue split(Row row) {
        if (!(row.value(0) instanceof String text)) {
            return null;
        }
        List<@Nullable Object> fields = new ArrayList<>();
        if (!(row.value(1) instanceof String separator)) {
            text.codePoints().forEach(c -> fields.add(Character.toString(c)));
        } else if (!text.isEmpty()) {
            fields.addAll(separator.isEmpty() ? List.of(text) : Texts.split(text, separator));
        }
        if (row.count() > 2) {
            fields.replaceAll(field -> Objects.equals(field, row.value(2)) ? null : field);
        }
        return ArrayValue.of(fields);
    }
}
