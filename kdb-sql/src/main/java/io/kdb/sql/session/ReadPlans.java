package io.kdb.sql.session;

import io.kdb.sql.plan.Plan;
import io.kdb.sql.rule.Optimizer;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.setting.Setting;
import io.kdb.sql.view.rewrite.ViewRewrite;
import io.kdb.store.table.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Only rows that go to the client are taken from views in place of tables. What is stored comes from the tables. */
final class ReadPlans {
    private ReadPlans() {}

    static Plan optimize(Plan plan, Execution execution) {
        SessionOptions options = execution.options();
        if (!rewrites(options) || !ViewRewrite.mayServe(plan, execution::committed)) {
            return execution.optimize(plan);
        }
        Set<String> notices = new LinkedHashSet<>();
        ViewRewrite rewrite = new ViewRewrite(
                execution.engine().viewIndex(),
                execution.committed(),
                execution.engine().views().grace(options.duration(Setting.VIEW_GRACE_PERIOD)),
                notices::add);
        Plan optimized = Optimizer.optimize(plan, rewrite::apply);
        notices.forEach(execution::notice);
        return optimized;
    }

    /** Whether a view might be read in place of one of some tables. */
    static boolean mayUseViews(List<Table> tables, Execution execution) {
        if (rewrites(execution.options())) {
            for (Table table : tables) {
                if (ViewRewrite.mayServe(table, execution.committed())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether views may be read, and neither the clock nor the statement's own writes have a say in which. */
    static boolean rewritesByCatalogAlone(Execution execution) {
        return rewrites(execution.options())
                && execution.options().duration(Setting.VIEW_GRACE_PERIOD).isZero()
                && execution.snapshot() == execution.committed();
    }

    private static boolean rewrites(SessionOptions options) {
        return options.isOn(Setting.VIEW_REWRITE) && options.isOn(Setting.OPTIMIZER);
    }
}
