package io.kdb.sql.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.simulation.Tally.Event;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.table.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Knows what the database may hold. That is one model, until a fault leaves a step in doubt. From then on it is one with
 * the step and one without, until a reader has seen which is true: that one must stay true.
 */
final class Oracle {
    private final Tally tally;

    /** The first has none of the steps that are in doubt. */
    private final List<Model> possible = new ArrayList<>(List.of(new Model()));

    private long visibleCommit;

    Oracle(Tally tally) {
        this.tally = tally;
    }

    Model model() {
        return possible.getFirst();
    }

    boolean isCertain() {
        return possible.size() == 1;
    }

    /** Applies a change that has surely happened. */
    void acknowledge(Consumer<Model> effect) {
        possible.forEach(effect);
    }

    /** Applies a change that may have happened. */
    void doubt(Consumer<Model> effect) {
        for (Model model : List.copyOf(possible)) {
            Model after = model.copy();
            effect.accept(after);
            possible.add(after);
        }
    }

    /** Keeps the models that agree with what a reader has found, and fails if there is none. */
    void settle(Contents found) {
        tally.add(Event.COMPARISONS);
        List<Model> agreeing = possible.stream()
                .filter(model -> Contents.of(model).allows(found))
                .toList();
        if (agreeing.isEmpty()) {
            throw new AssertionError(possible.stream()
                    .map(model ->
                            "\n-- Against one model:\n" + Contents.of(model).differences(found))
                    .collect(Collectors.joining("", "the database is not what it should be", "")));
        }
        if (agreeing.size() < possible.size()) {
            tally.add(agreeing.contains(model()) ? Event.UNACKNOWLEDGED_AND_LOST : Event.UNACKNOWLEDGED_AND_KEPT);
        }
        possible.retainAll(found.isUpToDate() ? agreeing.subList(0, 1) : agreeing);
    }

    /** Notes what readers can see, or could when the process died, be it in the middle of a sync. */
    void noteVisibleCommits(ViewDatabase database) {
        visibleCommit = commitOf(database);
    }

    void requireVisibleCommits(ViewDatabase database) {
        assertThat(commitOf(database))
                .as("the last commit, which readers could see")
                .isGreaterThanOrEqualTo(visibleCommit);
        noteVisibleCommits(database);
    }

    private static long commitOf(ViewDatabase database) {
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            return snapshot.commit();
        }
    }
}
