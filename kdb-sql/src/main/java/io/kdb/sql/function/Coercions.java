package io.kdb.sql.function;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The conversions that happen unasked: which there are, which is preferred, and the type in which values meet. */
final class Coercions {
    static final long IMPOSSIBLE = Integer.MAX_VALUE;

    private static final long WIDENING = 2;
    private static final long TO_DECIMAL = 3;
    private static final long LOSING_DIGITS = 4;
    private static final long FROM_TEXT = 5;

    /** Still possible, so that the error says what is wrong with the text. */
    private static final long FROM_UNREADABLE_TEXT = 100;

    private Coercions() {}

    /** Whether this is a text literal, which takes the type of what it meets. */
    static boolean isUntyped(Expr expr) {
        return expr instanceof Literal(String _, DataType type) && type.kind() == Kind.STRING;
    }

    static long cost(Expr expr, Kind to) {
        DataType from = expr.type();
        if (serves(from, to) || from.kind() == Kind.NULL) {
            return 0;
        }
        if (isUntyped(expr)) {
            return reads(expr, to) ? FROM_TEXT : FROM_UNREADABLE_TEXT;
        }
        return switch (to) {
            case DOUBLE -> from.isInteger() ? WIDENING : from.isNumber() ? LOSING_DIGITS : IMPOSSIBLE;
            case DECIMAL -> from.isNumber() && Decimals.holding(expr) != null ? TO_DECIMAL : IMPOSSIBLE;
            case TIMESTAMP -> from.kind() == Kind.DATE ? WIDENING : IMPOSSIBLE;
            case LONG -> from.kind() == Kind.OBJECT_ID ? WIDENING : IMPOSSIBLE;
            case STRING -> from.kind() == Kind.OBJECT_ID ? LOSING_DIGITS : IMPOSSIBLE;
            default -> IMPOSSIBLE;
        };
    }

    /** An expression as an argument of some kind. One that already has that kind's values stays as it is. */
    static Expr toKind(Expr expr, Kind kind, FunctionContext context) {
        if (serves(expr.type(), kind)) {
            return expr;
        }
        return Casts.explicit(expr, typeOf(expr, kind), context);
    }

    static DataType commonType(List<Expr> exprs) {
        DataType common = meet(exprs);
        if (common == null) {
            throw new SqlException(
                    SqlState.DATATYPE_MISMATCH, "the types " + typeNames(exprs) + " cannot be matched; add a cast");
        }
        return common;
    }

    static DataType comparisonType(List<Expr> exprs) {
        DataType common = meet(exprs);
        if (common == null) {
            throw new SqlException(SqlState.UNDEFINED_FUNCTION, "cannot compare " + typeNames(exprs) + "; add a cast");
        }
        return common;
    }

    /** An operand of a comparison in some type. Numbers of one kind compare whatever their sizes. */
    static Expr comparable(Expr expr, DataType type, FunctionContext context) {
        return type.inner() != null ? Casts.explicit(expr, type, context) : toKind(expr, type.kind(), context);
    }

    private static @Nullable DataType meet(List<Expr> exprs) {
        List<Expr> typed = exprs.stream()
                .filter(expr -> !isUntyped(expr) && expr.type().kind() != Kind.NULL)
                .toList();
        if (typed.isEmpty()) {
            return exprs.stream().anyMatch(Coercions::isUntyped) ? DataType.STRING : DataType.NULL;
        }
        List<DataType> types = typed.stream().map(Expr::type).distinct().toList();
        if (types.stream().allMatch(DataType::isNumber)) {
            return commonNumber(exprs, types);
        }
        if (types.contains(DataType.OBJECT_ID)) {
            return withObjectId(exprs, types);
        }
        if (types.size() == 1) {
            return types.getFirst();
        }
        if (types.stream().allMatch(DataType::isArray)) {
            DataType element = meet(types.stream()
                    .<Expr>map(type -> new Variable("element", type.element()))
                    .toList());
            return element == null ? null : DataType.arrayOf(element);
        }
        if (types.stream().allMatch(DataType::isText)) {
            return DataType.STRING;
        }
        return Set.of(DataType.DATE, DataType.TIMESTAMP).containsAll(types) ? DataType.TIMESTAMP : null;
    }

    /** An object is its oid among integers, and its name among texts. */
    private static @Nullable DataType withObjectId(List<Expr> exprs, List<DataType> types) {
        List<DataType> others =
                types.stream().filter(type -> !type.equals(DataType.OBJECT_ID)).toList();
        if (others.isEmpty()) {
            return exprs.stream().anyMatch(Coercions::isUntyped) ? DataType.STRING : DataType.OBJECT_ID;
        }
        if (others.stream().allMatch(DataType::isInteger)) {
            return DataType.LONG;
        }
        return others.stream().allMatch(DataType::isText) ? DataType.STRING : null;
    }

    private static DataType commonNumber(List<Expr> exprs, List<DataType> types) {
        if (types.stream().allMatch(DataType::isInteger)) {
            return types.contains(DataType.LONG) ? DataType.LONG : DataType.INT;
        }
        if (types.stream().noneMatch(type -> type.kind() == Kind.DECIMAL)) {
            return DataType.DOUBLE;
        }
        int whole = 0;
        int scale = 0;
        for (Expr expr : exprs) {
            DataType holding = expr.type().kind() == Kind.NULL ? Decimals.type(0, 0) : Decimals.holding(expr);
            if (holding == null) {
                return DataType.DOUBLE;
            }
            whole = Math.max(whole, Decimals.wholeDigits(holding));
            scale = Math.max(scale, holding.scale());
        }
        return Decimals.type(whole, scale);
    }

    private static boolean serves(DataType type, Kind kind) {
        return switch (kind) {
            case INT, LONG -> type.isInteger();
            case STRING, SYMBOL -> type.isText();
            default -> type.kind() == kind;
        };
    }

    private static DataType typeOf(Expr expr, Kind kind) {
        if (kind == Kind.ARRAY) {
            return DataType.arrayOf(DataType.STRING);
        }
        return kind == Kind.DECIMAL
                ? Objects.requireNonNullElse(Decimals.holding(expr), Decimals.type(DataType.MAX_DECIMAL_PRECISION, 0))
                : new DataType(kind, 0, 0);
    }

    private static boolean reads(Expr text, Kind kind) {
        try {
            return toKind(text, kind, new FunctionContext(ZoneOffset.UTC, 0)) instanceof Literal;
        } catch (SqlException _) {
            return false;
        }
    }

    private static String typeNames(List<Expr> exprs) {
        return exprs.stream().map(expr -> expr.type().toString()).distinct().collect(Collectors.joining(" and "));
    }
}
