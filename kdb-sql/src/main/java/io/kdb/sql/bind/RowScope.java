package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expressions over rows that are on their way into a table. They can read nothing else. */
public final class RowScope {
    private static final Catalog NO_TABLES = new Catalog() {
        @Override
        public @Nullable Table table(String name) {
            return null;
        }

        @Override
        public @Nullable Plan tableFunction(String name, List<Literal> arguments) {
            return null;
        }
    };

    private final BindContext context;
    private final Scope scope;

    /** @param qualifiers a name for each row of the schema that is in reach */
    public RowScope(
            TableSchema schema, List<String> qualifiers, FunctionContext functions, List<? extends Expr> parameters) {
        context = new BindContext(NO_TABLES, functions, parameters);
        scope = new Scope(qualifiers.stream().map(name -> source(schema, name)).toList());
    }

    /** The columns of each row in turn. */
    public List<Variable> layout() {
        return scope.fields().stream().map(Field::variable).toList();
    }

    public Expr bind(Expression value, String clause) {
        refuseSubqueries(value, clause);
        return ExpressionBinder.ofRows(context, scope, clause).bind(value);
    }

    public Expr condition(Expression condition, String clause) {
        refuseSubqueries(condition, clause);
        return ExpressionBinder.ofRows(context, scope, "WHERE").condition(condition, "WHERE");
    }

    private static void refuseSubqueries(Expression value, String clause) {
        if (Expressions.contains(value, SubqueryBinder::isSubquery)) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, value.at(), "a subquery is not allowed in " + clause);
        }
    }

    private static Source source(TableSchema schema, String qualifier) {
        List<Field> fields = schema.columns().stream()
                .map(column -> new Field(column.name(), new Variable(column.name(), column.type())))
                .toList();
        return new Source(qualifier, "table '" + qualifier + "'", fields);
    }
}
