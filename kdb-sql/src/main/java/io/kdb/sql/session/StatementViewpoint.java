package io.kdb.sql.session;

import io.kdb.sql.bind.BoundView;
import io.kdb.sql.bind.Catalog;
import io.kdb.sql.catalog.Caller;
import io.kdb.sql.catalog.Role;
import io.kdb.sql.catalog.Viewpoint;
import io.kdb.sql.saved.SavedView;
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
    public Caller caller() {
        return new Caller("admin", Role.ADMIN);
    }

    @Override
    public List<Caller> users() {
        return List.of();
    }

    @Override
    public List<Setting> settings() {
        return List.of();
    }
}
