package io.kdb.sql.session;

import io.kdb.sql.access.Identity;
import io.kdb.sql.bind.BoundView;
import io.kdb.sql.bind.Catalog;
import io.kdb.sql.catalog.Activity;
import io.kdb.sql.catalog.Caller;
import io.kdb.sql.catalog.Viewpoint;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.sql.syntax.Role;
import io.kdb.store.table.Snapshot;
import java.util.List;
import java.util.Objects;

/** A statement, as the system tables see it. */
record StatementViewpoint(Execution execution) implements Viewpoint {
    @Override
    public Snapshot snapshot() {
        return execution.snapshot();
    }

    @Override
    public List<SavedView> views() {
        return SavedView.all(execution.committed());
    }

    @Override
    public BoundView bind(SavedView view) {
        Catalog names = execution.engine().savedViews().catalog(new ViewReader(execution, _ -> {}));
        return Objects.requireNonNull(names.view(view.name()));
    }

    @Override
    public int sessionId() {
        return execution.session().id();
    }

    @Override
    public Caller caller() {
        Identity caller = execution.session().caller();
        return new Caller(
                caller.name(),
                Objects.requireNonNullElse(execution.engine().accounts().roleOf(caller), Role.READER));
    }

    @Override
    public List<Caller> users() {
        return execution.session().isAdmin()
                ? execution.engine().accounts().all().stream()
                        .map(user -> new Caller(user.name(), user.role()))
                        .toList()
                : List.of();
    }

    @Override
    public List<Activity> activities() {
        return RunningQueries.activities(execution.session());
    }

    @Override
    public SessionOptions settings() {
        return execution.options();
    }
}
