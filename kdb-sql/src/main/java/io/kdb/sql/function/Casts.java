package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;

/** Conversions between types. Each returns an expression of exactly the type asked for, folded if it is constant. */
public final class Casts {
    static final String NAME = "cast";

    private Casts() {}

    /** {@code CAST(value AS type)}. */
    public static Expr explicit(Expr value, DataType type, FunctionContext context) {
        if (value.type().equals(type)) {
            return value;
        }
        if (value.type().kind() == Kind.NULL) {
            return Placeholder.convert(value, type);
        }
        Supplier<Kernel> kernels = Conversions.between(value.type(), type, context.zone());
        if (kernels == null) {
            throw new SqlException(SqlState.CANNOT_COERCE, "cannot cast " + value.type() + " to " + type);
        }
        ZoneId zone = isTime(type) ? context.zone() : ZoneOffset.UTC;
        Expr call = new Expr.Call(new Builtin(NAME, zone, false, kernels), List.of(value), type);
        // A time beyond the range of timestamps fails when it is computed, since a comparison can still use it.
        Bound bound = isTime(type) ? Bound.of(value, type, zone) : null;
        return bound != null && bound.side() != 0 ? call : Functions.fold(call);
    }

    /** A value on its way into a column. Every cast applies, but those between numbers and booleans. */
    public static Expr assign(Expr value, DataType type, FunctionContext context) {
        DataType from = value.type();
        if ((from.isNumber() && type.kind() == Kind.BOOLEAN) || (type.isNumber() && from.kind() == Kind.BOOLEAN)) {
            throw mismatch(value, type);
        }
        return explicit(value, type, context);
    }

    /** A value where a type is expected: only widening applies, and the reading of a text literal. */
    public static Expr implicit(Expr value, DataType type, FunctionContext context) {
        if (Coercions.cost(value, type.kind()) >= Coercions.IMPOSSIBLE) {
            throw mismatch(value, type);
        }
        return explicit(value, type, context);
    }

    /** The type to which all these convert implicitly. It is NULL only if all are bare NULLs. */
    public static DataType commonType(List<Expr> values) {
        return Coercions.commonType(values);
    }

    static List<Expr> implicit(List<Expr> values, DataType type, FunctionContext context) {
        return values.stream().map(value -> implicit(value, type, context)).toList();
    }

    private static boolean isTime(DataType type) {
        return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.DATE;
    }

    private static SqlException mismatch(Expr value, DataType type) {
        return new SqlException(SqlState.DATATYPE_MISMATCH, "expected " + type + " but found " + value.type());
    }
}
