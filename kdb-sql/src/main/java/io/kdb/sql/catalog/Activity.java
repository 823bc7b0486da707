package io.kdb.sql.catalog;

import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.LONG;

import io.kdb.sql.function.SqlFunction;
import io.kdb.store.column.DataType;
import java.util.List;

/** A running statement, as {@code pg_stat_activity} lists it and as tools stop it. */
public record Activity(int sessionId, String user, String application, long started, String text, Runnable cancel) {
    static List<SqlFunction> functions(Viewpoint viewpoint) {
        return List.of(function(
                "pg_cancel_backend, pg_terminate_backend",
                "Cancels what a session is running, and tells whether there was anything. The session stays open.",
                takes(LONG)
                        .binds(
                                BOOLEAN,
                                site -> site.volatileRows(DataType.BOOLEAN, row -> stop(viewpoint, row.integer(0))))));
    }

    void addTo(Entries rows) {
        rows.add()
                .set("datid", Inventory.DATABASE_OID)
                .set("datname", Inventory.DATABASE)
                .set("pid", sessionId)
                .set("usename", user)
                .set("application_name", application)
                .setAll(started, "query_start", "state_change")
                .set("state", "active")
                .set("query", text)
                .set("backend_type", "client backend");
    }

    private static boolean stop(Viewpoint viewpoint, long sessionId) {
        List<Activity> running = viewpoint.activities().stream()
                .filter(activity -> activity.sessionId == sessionId)
                .toList();
        running.forEach(activity -> activity.cancel.run());
        return !running.isEmpty();
    }
}
