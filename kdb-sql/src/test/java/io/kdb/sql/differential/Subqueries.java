package io.kdb.sql.differential;

import java.util.ArrayList;
import java.util.List;

/** Makes scalar, IN and EXISTS subqueries, most of them correlated with an outer scope. */
record Subqueries(Dice dice, Sources sources, Scope outer, int depth) {
    Term condition() {
        Sources.From from = sources.partner(outer, depth).from();
        Expressions inner = new Expressions(dice, from.scope());
        Term value = new Expressions(dice, outer).column();
        String not = dice.pick("", "NOT ");
        return switch (dice.below(3)) {
            case 0 -> Term.of(Type.BOOLEAN, "(#1EXISTS (SELECT 1 FROM #2))", not, filtered(from));
            case 1 ->
                Term.of(
                        Type.BOOLEAN,
                        "(#1 #2IN (SELECT #3 FROM #4))",
                        value,
                        not,
                        inner.of(value.type(), 1),
                        filtered(from));
            default -> new Expressions(dice, outer).test(scalar(from));
        };
    }

    Term value() {
        return dice.oneIn(3)
                ? condition()
                : scalar(sources.partner(outer, depth).from());
    }

    private Term scalar(Sources.From from) {
        if (dice.oneIn(4)) {
            Term value = new Expressions(dice, from.scope()).column();
            return Term.of(
                    value.type(),
                    "(SELECT #1 FROM #2 ORDER BY #3 LIMIT 1)",
                    value,
                    filtered(from),
                    Expressions.sortKey(dice, value));
        }
        Term call = new Aggregates(dice, from.scope()).exact();
        return Term.of(call.type(), "(SELECT #1 FROM #2)", call, filtered(from));
    }

    private Sql filtered(Sources.From from) {
        boolean correlated = !dice.oneIn(4);
        List<Term> conditions = correlated ? sources.links(outer, from.scope()) : new ArrayList<>();
        if (!correlated || dice.oneIn(3)) {
            conditions.add(new Expressions(dice, correlated ? from.scope().plus(outer) : from.scope()).condition(1));
        }
        if (depth > 0 && dice.oneIn(6)) {
            conditions.add(new Subqueries(dice, sources, from.scope(), 0).condition());
        }
        return Sql.of("#1 WHERE #2", from.sql(), Sql.join(" AND ", conditions));
    }
}
