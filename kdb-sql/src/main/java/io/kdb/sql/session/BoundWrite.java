package io.kdb.sql.session;

import io.kdb.sql.plan.Plan;
import io.kdb.store.table.Table;

/** An INSERT, UPDATE or DELETE as a plan whose rows have the layout that the {@link TableWriter} takes for it. */
record BoundWrite(Action action, Table table, Plan rows) {
    /** What happens to the rows. */
    enum Action {
        INSERT("Insert into", "inserted"),
        UPDATE("Update", "updated"),
        DELETE("Delete from", "deleted");

        private final String title;
        private final String outcome;

        Action(String title, String outcome) {
            this.title = title;
            this.outcome = outcome;
        }

        /** What EXPLAIN puts before the table's name. */
        String title() {
            return title;
        }

        String message(long rows) {
            return rows + " row(s) " + outcome;
        }
    }
}
