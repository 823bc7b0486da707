package io.kdb.sql.catalog;

import io.kdb.sql.bind.BoundView;
import io.kdb.sql.saved.SavedView;
import io.kdb.sql.setting.SessionOptions;
import io.kdb.store.table.Snapshot;
import java.util.List;

/** What one statement can see of the database and of its session. */
public interface Viewpoint {
    /** The tables, with those of the statement's own transaction. */
    Snapshot snapshot();

    List<SavedView> views();

    /** A view's query, bound. Throws the error that a read of the view would get. */
    BoundView bind(SavedView view);

    Caller caller();

    /** The users that the caller may know of. */
    List<Caller> users();

    /** The running statements that the caller may see and cancel. */
    List<Activity> activities();

    SessionOptions settings();

    int sessionId();
}
