package io.kdb.sql.session;

import io.kdb.sql.bind.BoundQuery;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Placeholder;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The types of a statement's parameters and its result's columns, found by binding it without values. */
public record Description(List<DataType> parameters, boolean hasRows, List<String> names, List<DataType> types) {
    /** NULL stands in for each parameter. If the statement does not bind so, it is tried with bolder guesses. */
    static Description of(
            Statement statement, List<@Nullable DataType> known, Function<List<Expr>, Execution> binding) {
        for (Placeholder.Guess guess : List.of(Placeholder.Guess.NONE, Placeholder.Guess.SAMPLE)) {
            try {
                return of(statement, known, guess, binding);
            } catch (SqlException e) {
                if (known.isEmpty()) {
                    throw e;
                }
            }
        }
        return of(statement, known, Placeholder.Guess.INTERVAL, binding);
    }

    /** A parameter's later place can settle its type, so the columns come from a second binding. */
    private static Description of(
            Statement statement,
            List<@Nullable DataType> known,
            Placeholder.Guess guess,
            Function<List<Expr>, Execution> binding) {
        List<Placeholder> placeholders =
                known.stream().map(type -> new Placeholder(type, guess)).toList();
        Description first = bind(statement, placeholders, binding);
        return first.hasRows() && !known.isEmpty() ? bind(statement, placeholders, binding) : first;
    }

    private static Description bind(
            Statement statement, List<Placeholder> placeholders, Function<List<Expr>, Execution> binding) {
        try (Execution execution =
                binding.apply(placeholders.stream().map(Placeholder::standIn).toList())) {
            Reply reply;
            try {
                reply = shapeOf(statement, execution);
            } finally {
                // A transaction's snapshot is that of the first statement that runs.
                execution.startOver();
            }
            List<DataType> parameters = placeholders.stream()
                    .map(Placeholder::type)
                    .map(type -> type == null || type.isText() ? DataType.STRING : type)
                    .toList();
            return reply instanceof Reply.Rows rows
                    ? new Description(parameters, true, rows.names(), rows.types())
                    : new Description(parameters, false, List.of(), List.of());
        }
    }

    /** Binds what can hold parameters or give rows, and changes nothing. */
    private static Reply shapeOf(Statement statement, Execution execution) {
        switch (statement) {
            case Query query -> {
                BoundQuery bound = execution.bind(binder -> binder.bind(query));
                return execution.rows(bound.names(), Exprs.types(bound.plan().outputs()), BatchCursor.EMPTY);
            }
            case ShowStatement show -> {
                return ShowStatements.run(show, execution);
            }
            case ViewStatement.VerifyView _ -> {
                return ViewStatements.differences().reply(execution);
            }
            case Statement.Explain explain -> {
                shapeOf(explain.target(), execution);
                return Queries.planListing().reply(execution);
            }
            case WriteStatement write ->
                WriteStatements.onConflict(
                        write, execution.bind(binder -> WriteStatements.bind(write, binder, execution)), execution);
            case CursorStatement.Declare declare -> shapeOf(declare.query(), execution);
            case CursorStatement.Fetch fetch
            when fetch.shown() -> {
                return execution.control().cursors().fetch(fetch, null, execution);
            }
            case TableStatement.CreateTableAs create -> shapeOf(create.query(), execution);
            case Statement.CancelQuery cancel -> RunningQueries.id(cancel, execution);
            default -> {}
        }
        return execution.message("");
    }

    /** A query's rows in the described types, on which a client relies to decode them. */
    Plan conform(Plan plan, FunctionContext functions) {
        List<Variable> outputs = plan.outputs();
        if (outputs.size() != types.size()) {
            throw changed();
        }
        List<Assignment> columns = new ArrayList<>();
        boolean same = true;
        for (Variable output : outputs) {
            DataType described = types.get(columns.size());
            Expr value = readsAs(output.type(), described) ? output : widen(output, described, functions);
            same &= value.equals(output);
            columns.add(new Assignment(new Variable(output.name(), value.type()), value));
        }
        return same ? plan : new Plan.Project(plan, columns);
    }

    private static boolean readsAs(DataType found, DataType described) {
        return (found.isArray() && described.isArray())
                ? readsAs(found.element(), described.element())
                : found.kind() == described.kind() || (isShownAsText(found) && isShownAsText(described));
    }

    private static boolean isShownAsText(DataType type) {
        return type.isText() || type.equals(DataType.NULL);
    }

    private static Expr widen(Variable output, DataType described, FunctionContext functions) {
        if (isShownAsText(described)) {
            throw changed();
        }
        try {
            return Casts.implicit(output, described, functions);
        } catch (SqlException e) {
            throw changed().causedBy(e);
        }
    }

    static SqlException changed() {
        return new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type; prepare the statement again");
    }
}
