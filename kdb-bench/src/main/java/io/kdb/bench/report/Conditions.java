package io.kdb.bench.report;

import java.util.ArrayList;
import java.util.List;

/** The settings of a run, which a reader needs to judge its figures. */
public record Conditions(long rows, int threads, boolean questDbSyncs, boolean quick) {
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        notes.add("KDB and QuestDB are servers. DuckDB runs inside this process, so its times include no round trip.");
        notes.add("KDB syncs every commit. QuestDB "
                + (questDbSyncs ? "does too." : "syncs nothing, which is its default, but in write_synced."));
        if (quick) {
            notes.add("A quick run: each figure is one cold measurement.");
        }
        return notes;
    }
}
