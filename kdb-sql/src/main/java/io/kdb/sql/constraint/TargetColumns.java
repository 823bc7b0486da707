package io.kdb.sql.constraint;

import io.kdb.sql.bind.RowScope;
import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.sql.time.Timestamps;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.NamedList;
import io.kdb.store.schema.TableSchema;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns that a write gives values to: finds them by name, and converts values to their types. */
public record TargetColumns(TableSchema schema, FunctionContext functions) {
    public int count() {
        return schema.columns().size();
    }

    public ColumnSchema get(int column) {
        return schema.columns().get(column);
    }

    /** The places of the named columns, each of which may be named once. */
    public int[] indexesOf(List<Name> names) {
        return indexesOf(schema, names);
    }

    static int[] indexesOf(TableSchema schema, List<Name> names) {
        int[] indexes = new int[names.size()];
        BitSet seen = new BitSet();
        for (int i = 0; i < indexes.length; i++) {
            Name name = names.get(i);
            indexes[i] = indexOf(schema.name(), schema.columns(), name);
            if (seen.get(indexes[i])) {
                throw new SqlException(SqlState.DUPLICATE_COLUMN, name.at(), "column '" + name + "' is named twice");
            }
            seen.set(indexes[i]);
        }
        return indexes;
    }

    public static int indexOf(String table, List<ColumnSchema> columns, Name name) {
        int index = NamedList.of(columns, ColumnSchema::name).find(name.text(), 0);
        if (index != NamedList.ABSENT) {
            return index;
        }
        String known = columns.stream().map(ColumnSchema::name).collect(Collectors.joining(" "));
        throw new SqlException(
                SqlState.UNDEFINED_COLUMN,
                name.at(),
                "unknown column '" + name + "' (table '" + table + "' has: " + known + ")");
    }

    /** The value of a column that a row does not mention. */
    public Expr defaultOf(int column) {
        Expression written = TableConstraints.of(schema).defaultOf(column);
        return written == null ? new Literal(null, get(column).type()) : bindDefault(column, written);
    }

    Expr bindDefault(int column, Expression value) {
        return assign(column, new RowScope(schema, List.of(), functions, List.of()).bind(value, "DEFAULT"), value.at());
    }

    /** One row, as generated columns see it. They are computed in UTC, so that it does not matter who writes. */
    public RowScope rowScope() {
        return new RowScope(schema, List.of(schema.name()), inUtc(), List.of());
    }

    public Expr bindGenerated(int column, Expression value, RowScope row) {
        return new TargetColumns(schema, inUtc()).assign(column, row.bind(value, "a generated column"), value.at());
    }

    private FunctionContext inUtc() {
        return functions.inZone(ZoneOffset.UTC);
    }

    /** Refuses a value for a generated column. */
    public void requireSettable(int column, @Nullable Position at) {
        if (TableConstraints.of(schema).isGenerated(column)) {
            throw new SqlException(
                    SqlState.GENERATED_ALWAYS,
                    at,
                    "column '" + get(column).name() + "' is generated, so it takes no value; leave it out");
        }
    }

    /** A row's values after a SET clause. */
    public List<Expr> assigned(
            List<Variable> before, List<WriteStatement.Assignment> assignments, Function<Expression, Expr> binder) {
        List<Expr> values = new ArrayList<>(before);
        int[] targets = indexesOf(
                assignments.stream().map(WriteStatement.Assignment::column).toList());
        for (int i = 0; i < targets.length; i++) {
            Expression value = assignments.get(i).value();
            if (value instanceof Expression.Default) {
                values.set(targets[i], defaultOf(targets[i]));
            } else {
                requireSettable(targets[i], value.at());
                values.set(targets[i], assign(targets[i], binder.apply(value), value.at()));
            }
        }
        return values;
    }

    /** A value in a column's type. An error names the column. */
    public Expr assign(int column, Expr value, @Nullable Position at) {
        try {
            return Casts.assign(value, get(column).type(), functions);
        } catch (SqlException e) {
            throw inColumn(e, column, at);
        }
    }

    /** A constant, boxed for a column. The common cases need no evaluator, since a load has millions of them. */
    public @Nullable Object convert(int column, Expr constant, @Nullable Position at) {
        DataType type = get(column).type();
        try {
            return switch (constant) {
                case Literal(var value, var from)
                when value == null || from.equals(type) || (from.isText() && type.isText()) -> value;
                case Literal(Long value, var from) when from.isInteger() && type.equals(DataType.LONG) -> value;
                case Literal(Long value, var from)
                when from.isInteger() && type.equals(DataType.DOUBLE) -> value.doubleValue();
                case Literal(String text, var _)
                when type.equals(DataType.TIMESTAMP) -> Timestamps.parse(text, functions.zone());
                default ->
                    Evaluators.constant(Casts.assign(constant, type, functions)).value();
            };
        } catch (SqlException e) {
            throw inColumn(e, column, at);
        }
    }

    /** Gives a plan's output the column's name and type. */
    public Assignment output(int column, Expr value) {
        return new Assignment(new Variable(get(column).name(), get(column).type()), value);
    }

    private SqlException inColumn(SqlException e, int column, @Nullable Position at) {
        return new SqlException(e.state(), at, "column '" + get(column).name() + "': " + e.reason()).causedBy(e);
    }
}
