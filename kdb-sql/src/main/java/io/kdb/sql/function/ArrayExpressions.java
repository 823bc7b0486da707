package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the forms that make arrays and records, and take them apart. */
public final class ArrayExpressions {
    private ArrayExpressions() {}

    /** The type of an array of such values. Symbols become strings, as do bare NULLs. */
    public static DataType typeFor(DataType element) {
        if (element.inner() != null) {
            throw ArrayText.nested();
        }
        return DataType.arrayOf(element.isText() || element.equals(DataType.NULL) ? DataType.STRING : element);
    }

    /** {@code ARRAY[a, b]}. */
    public static Expr of(List<Expr> elements, FunctionContext context) {
        DataType type = typeFor(Casts.commonType(elements));
        return new CallSite("array", Casts.implicit(elements, type.element(), context), context)
                .rowsWithNulls(type, row -> {
                    List<@Nullable Object> values = new ArrayList<>(row.count());
                    for (int i = 0; i < row.count(); i++) {
                        values.add(row.value(i));
                    }
                    return ArrayValue.of(values);
                });
    }

    /** A value that must be an array. A text literal is read as an array of texts. */
    public static Expr required(Expr value, String place, FunctionContext context) {
        if (Coercions.cost(value, DataType.Kind.ARRAY) >= Coercions.IMPOSSIBLE) {
            throw new SqlException(SqlState.DATATYPE_MISMATCH, place + " needs an array, but this is " + value.type());
        }
        return Coercions.toKind(value, DataType.Kind.ARRAY, context);
    }

    /** The record of an element, {@code x}, and its position, {@code n}. */
    public static Expr record(Expr element, Expr position, FunctionContext context) {
        return new CallSite("record", List.of(element, position), context)
                .rowsWithNulls(
                        DataType.recordOf(element.type()),
                        row -> ArrayValue.of(Arrays.<@Nullable Object>asList(row.value(0), row.value(1))));
    }

    /** {@code (value).name}. */
    public static Expr field(Expr value, String name, FunctionContext context) {
        if (value.type().kind() != DataType.Kind.RECORD) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE, "." + name + " needs a record, but this is " + value.type());
        }
        boolean element = name.equalsIgnoreCase("x");
        if (!element && !name.equalsIgnoreCase("n")) {
            throw new SqlException(SqlState.UNDEFINED_COLUMN, "unknown field '" + name + "' (the record has: x n)");
        }
        return new CallSite(element ? "field x" : "field n", List.of(value), context)
                .rows(
                        element ? value.type().element() : DataType.INT,
                        row -> row.array(0).at(element ? 1 : 2));
    }

    /** A call of an array and, at an index, a value, with the array's elements and that value in one type. */
    static CallSite withElement(CallSite site, int index) {
        Expr array = site.argument(1 - index);
        Expr value = site.argument(index);
        DataType type = typeFor(Casts.commonType(
                array.type().isArray()
                        ? List.of(new Variable("element", array.type().element()), value)
                        : List.of(value)));
        Expr[] arguments = new Expr[2];
        arguments[1 - index] = Casts.implicit(array, type, site.context());
        arguments[index] = Casts.implicit(value, type.element(), site.context());
        return site.with(arguments);
    }
}
