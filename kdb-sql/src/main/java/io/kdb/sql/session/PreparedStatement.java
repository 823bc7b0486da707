package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.Decimals;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.ValueText;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.UserStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is parsed once. A run with other values binds it anew, so that scans prune on them. It belongs to
 * one session.
 */
public final class PreparedStatement {
    private static final int MAX_SHOWN_LENGTH = 2000;

    private final SqlSession session;
    private final Statement statement;
    private final String text;
    private final PlanSlot plans;
    private final List<@Nullable DataType> declared;
    private @Nullable Description description;

    PreparedStatement(
            SqlSession session, String sql, Parser.Parsed parsed, PlanSlot plans, List<@Nullable DataType> declared) {
        this.session = session;
        this.plans = plans;
        statement = parsed.statement();
        text = shown(sql, statement);
        this.declared = new ArrayList<>(declared);
        while (this.declared.size() < parsed.parameterCount()) {
            this.declared.add(null);
        }
    }

    public Statement statement() {
        return statement;
    }

    /** Whether a run gives {@link Reply.Rows}. */
    public boolean returnsRows() {
        return switch (statement) {
            case Query _, ShowStatement _, Statement.Explain _, ViewStatement.VerifyView _ -> true;
            case CursorStatement.Fetch fetch -> fetch.shown();
            default -> false;
        };
    }

    public int parameterCount() {
        return declared.size();
    }

    /**
     * Finds the types without running anything. From then on each run keeps to them, or fails if a table has changed so
     * that it cannot. A parameter that was declared as text may get the type of its place, as a text literal does.
     */
    public Description describe() {
        if (description == null) {
            List<@Nullable DataType> known = new ArrayList<>(declared);
            known.replaceAll(type -> type != null && type.isText() ? null : type);
            description = session.describe(this, known);
        }
        return description;
    }

    /** A text value is read as its parameter's type. */
    public Reply execute(List<Literal> values) {
        return session.execute(this, values);
    }

    /** What {@code queries()} and the log show. It has no password in it. */
    String text() {
        return text;
    }

    PlanSlot plans() {
        return plans;
    }

    @Nullable
    Description description() {
        return description;
    }

    List<Literal> typed(List<Literal> values, FunctionContext functions) {
        if (values.size() != declared.size()) {
            throw new SqlException(
                    SqlState.UNDEFINED_PARAMETER,
                    "the statement takes " + declared.size() + " parameter(s) and was given " + values.size());
        }
        List<Literal> typed = new ArrayList<>(values.size());
        for (Literal value : values) {
            DataType type = description == null
                    ? declared.get(typed.size())
                    : description.parameters().get(typed.size());
            try {
                typed.add(
                        type == null || type.isText() || statement instanceof UserStatement
                                ? value
                                : convert(value, type, functions));
            } catch (SqlException e) {
                throw e.within("parameter $" + (typed.size() + 1));
            }
        }
        return typed;
    }

    /** No digit is lost: a decimal keeps its own scale, and a number of another type stays as it is. */
    private static Literal convert(Literal value, DataType type, FunctionContext functions) {
        if (value.value() instanceof String text) {
            if (type.kind() == DataType.Kind.DECIMAL) {
                return Decimals.literal(ValueText.parseDecimal(text));
            }
            // A time beyond the range of timestamps is not folded, and as text it can still be compared with.
            return Casts.explicit(value, type, functions) instanceof Literal read ? read : value;
        }
        return value.value() == null ? new Literal(null, type) : value;
    }

    private static String shown(String sql, Statement statement) {
        if (statement instanceof UserStatement user) {
            return Commands.of(user) + " " + Printer.name(user.user().text());
        }
        return sql.length() <= MAX_SHOWN_LENGTH
                ? sql
                : sql.substring(0, sql.offsetByCodePoints(MAX_SHOWN_LENGTH, -1)) + "...";
    }
}
