package io.kdb.sql.function;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One way to call a function: what it takes, what it gives, and how the call is bound. */
public final class Signature {
    /** A parameter that takes any type as it comes, or a result whose type follows from the arguments. */
    public static final Kind ANY = Kind.NULL;

    private final Parameters parameters;
    private final Kind result;
    private final Binding binding;

    /** Makes the expression for a call whose arguments have the parameters' kinds. */
    @FunctionalInterface
    public interface Binding {
        Expr bind(CallSite site);
    }

    /**
     * What a signature takes.
     *
     * @param defaults the values of the last parameters, where a call leaves them out
     * @param repeats whether the last parameter may come any number of times
     */
    public record Parameters(List<Kind> kinds, List<Literal> defaults, boolean repeats) {
        public Parameters optional(String text) {
            return optional(new Literal(text, DataType.STRING));
        }

        public Parameters optional(long number) {
            return optional(new Literal(number, DataType.LONG));
        }

        private Parameters optional(Literal value) {
            return new Parameters(
                    Stream.concat(kinds.stream(), Stream.of(value.type().kind()))
                            .toList(),
                    Stream.concat(defaults.stream(), Stream.of(value)).toList(),
                    false);
        }

        public Parameters orMore() {
            return new Parameters(kinds, defaults, true);
        }

        public Signature binds(Kind result, Binding binding) {
            return new Signature(this, result, binding);
        }

        /**
         * For a call that is shaped by a text, such as a unit or a zone. It is NULL if that is, as a parameter is while its
         * statement is described. A result that the text would have chosen is then a DOUBLE.
         */
        Signature shapedByText(Kind result, Binding binding) {
            Literal noText = new Literal(null, DataType.STRING);
            Literal unknown = new Literal(null, result == ANY ? DataType.DOUBLE : new DataType(result, 0, 0));
            return binds(result, site -> site.arguments().contains(noText) ? unknown : binding.bind(site));
        }

        Signature kernel(Kind result, Supplier<Kernel> kernels) {
            return binds(result, site -> site.kernel(new DataType(result, 0, 0), kernels));
        }

        /** Computed row by row; NULL where any argument is. */
        public Signature rows(Kind result, RowKernel.Body body) {
            return binds(result, site -> site.rows(new DataType(result, 0, 0), body));
        }

        private int required() {
            return kinds.size() - defaults.size();
        }

        private Kind kind(int index) {
            return kinds.get(Math.min(index, kinds.size() - 1));
        }
    }

    private Signature(Parameters parameters, Kind result, Binding binding) {
        this.parameters = parameters;
        this.result = result;
        this.binding = binding;
    }

    public static Parameters takes(Kind... kinds) {
        return new Parameters(List.of(kinds), List.of(), false);
    }

    /** How much converting a call needs; {@link Coercions#IMPOSSIBLE} or more if it does not fit. */
    long cost(List<Expr> arguments) {
        int count = arguments.size();
        if (count < parameters.required() || (count > parameters.kinds.size() && !parameters.repeats)) {
            return Coercions.IMPOSSIBLE;
        }
        long cost = 0;
        for (int i = 0; i < count; i++) {
            cost += parameters.kind(i) == ANY ? 0 : Coercions.cost(arguments.get(i), parameters.kind(i));
        }
        return cost;
    }

    Expr bind(String name, List<Expr> arguments, FunctionContext context) {
        List<Expr> converted = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Kind kind = parameters.kind(i);
            converted.add(kind == ANY ? arguments.get(i) : Coercions.toKind(arguments.get(i), kind, context));
        }
        for (int i = arguments.size(); i < parameters.kinds.size(); i++) {
            converted.add(parameters.defaults.get(i - parameters.required()));
        }
        return binding.bind(new CallSite(name, List.copyOf(converted), context));
    }

    String describe(String name) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < parameters.kinds.size(); i++) {
            text.append(i < parameters.required() ? "" : "[").append(i == 0 ? "" : ", ");
            text.append(nameOf(parameters.kind(i)));
        }
        text.append("]".repeat(parameters.defaults.size())).append(parameters.repeats ? ", ..." : "");
        return name + "(" + text + ") -> " + nameOf(result);
    }

    private static String nameOf(Kind kind) {
        return kind == ANY ? "ANY" : kind.name();
    }
}
