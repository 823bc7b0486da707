package io.kdb.sql.simulation;

import io.kdb.sql.view.ViewDatabase;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Something that is done to the database.
 *
 * @param commits what each of its commits must do to the model: all of that, or after a fault nothing
 */
record Step(Kind kind, String text, Consumer<ViewDatabase> action, List<Consumer<Model>> commits) {
    /** Whose work it is in a server. Steps of different kinds would run on different threads there. */
    enum Kind {
        WRITE,
        FEED,
        DEFINITION,
        REFRESH,
        UPKEEP
    }

    Step(Kind kind, String text, Consumer<ViewDatabase> action, Consumer<Model> commit) {
        this(kind, text, action, List.of(commit));
    }

    static Step sql(Kind kind, List<String> statements, Consumer<Model> effect) {
        return new Step(kind, String.join("; ", statements), database -> statements.forEach(database::run), effect);
    }

    Step andThen(Consumer<Model> commit) {
        return new Step(
                kind,
                text,
                action,
                Stream.concat(commits.stream(), Stream.of(commit)).toList());
    }
}
