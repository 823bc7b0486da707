package io.kdb.sql.subquery;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.join.JoinTable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scan in a correlated subquery that would read the whole table for each binding, though it wants only the rows that
 * equal an outer value. It is read once and listed by those keys instead.
 */
final class IndexedScan {
    private final List<Expr> probes = new ArrayList<>();
    private final List<Assignment> keys = new ArrayList<>();
    private final List<Expr> ownConditions = new ArrayList<>();
    private final List<Expr> outerConditions = new ArrayList<>();
    private final Plan.Scan scan;
    private @Nullable JoinTable table;

    /** Reads the table, unless that would not help or cannot be done. */
    IndexedScan(Plan.Scan scan, Host host) {
        this.scan = scan;
        for (Expr condition : scan.conditions()) {
            if (OuterValue.equalityIn(condition) instanceof OuterValue.Equality(Expr inner, Expr outer)) {
                keys.add(new Assignment(new Variable("$key", inner.type()), inner));
                probes.add(outer);
            } else {
                (OuterValue.occursIn(condition) ? outerConditions : ownConditions).add(condition);
            }
        }
        if (!keys.isEmpty() && !scan.latestPerKey() && keys.stream().noneMatch(key -> prunesOn(key.value()))) {
            table = read(host);
        }
    }

    /** The scan, or a plan with the same rows for one binding. */
    Plan rowsFor(Map<Variable, Literal> binding) {
        if (table == null) {
            return scan;
        }
        Vector[] key = new Vector[probes.size()];
        for (int i = 0; i < key.length; i++) {
            if (!(Folding.bind(probes.get(i), binding) instanceof Literal(var value, DataType type))) {
                return scan;
            }
            key[i] = new ConstantVector(type, value);
        }
        return Plans.filter(
                new Plan.Rows("rows of one key", scan.outputs(), table.rowsOf(key)::cursor), outerConditions);
    }

    private boolean prunesOn(Expr key) {
        int column = scan.table().schema().keyColumn();
        return column >= 0 && key.equals(scan.variableOf(column));
    }

    private @Nullable JoinTable read(Host host) {
        List<Assignment> columns = new ArrayList<>(Assignment.identity(scan.outputs()));
        columns.addAll(keys);
        Plan all = new Plan.Project(
                new Plan.Scan(scan.table(), scan.outputs(), scan.columns(), ownConditions, false), columns);
        JoinTable.Builder rows =
                new JoinTable.Builder(Exprs.types(Assignment.targets(keys)), Exprs.types(scan.outputs()));
        boolean read = host.tryToKeep(all, batch -> {
            rows.add(Arrays.copyOfRange(batch.columns(), scan.outputs().size(), columns.size()), batch);
            return rows.bytes();
        });
        return read ? rows.build(false) : null;
    }
}
