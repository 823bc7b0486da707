package io.kdb.sql.session;

import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.view.MaterializedViews;

/** The statements about views. */
final class ViewStatements {
    private ViewStatements() {}

    static Reply run(ViewStatement statement, Execution execution) {
        MaterializedViews views = execution.engine().views();
        return Contention.retry(
                execution,
                () -> execution.message(
                        switch (statement) {
                            case ViewStatement.CreateMaterializedView create -> views.create(create, execution.query());
                            case ViewStatement.RefreshView refresh ->
                                views.refresh(refresh, execution.query(), execution::notice);
                            case ViewStatement.DropView drop -> views.drop(drop);
                            case ViewStatement.CreateView _ ->
                                throw Failures.unsupported(null, "a view that is not MATERIALIZED");
                            case ViewStatement.AlterView _ -> throw Failures.unsupported(null, "ALTER VIEW");
                            case ViewStatement.SetViewTtl set -> views.setTtl(set);
                        }));
    }
}
