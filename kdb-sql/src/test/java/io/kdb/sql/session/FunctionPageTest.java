package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds {@code docs/functions.md} to the registries. {@code -Dkdb.rewrite=true} writes the page anew. */
class FunctionPageTest {
    private static final Path PAGE = Path.of("../docs/functions.md");
    private static final String INTRODUCTION = """
            # Functions

            `SELECT * FROM functions()` gives this list. The page is made from it: after a change to a function, run
            `FunctionPageTest` with `-Dkdb.rewrite=true`. Arguments in square brackets may be left out.
            """;

    @Test
    void thePageListsEveryFunction(@TempDir Path directory) throws IOException {
        String page;
        try (Engine engine = Engine.open(directory, EngineOptions.defaults())) {
            SqlSession session = engine.newSession();
            page = INTRODUCTION
                    + section(session, "Aggregates", "aggregate")
                    + section(session, "Window functions", "window")
                    + section(session, "Functions that give rows", "set")
                    + section(session, "Scalar functions", "scalar");
        }
        if (Boolean.getBoolean("kdb.rewrite")) {
            Files.writeString(PAGE, page);
        }
        assertThat(page).contains("`vwap(price, quantity)`");
        assertThat(Files.readString(PAGE)).isEqualTo(page);
    }

    private static String section(SqlSession session, String title, String kind) {
        StringBuilder text = new StringBuilder("\n## " + title + "\n\n| Call | Value |\n|---|---|\n");
        String query = "SELECT signatures, help || coalesce(' Also `' || replace(aliases, ', ', '`, `') || '`.', '')"
                + " FROM functions() WHERE kind = '" + kind + "' ORDER BY name";
        for (List<String> row : Outcome.of(session, query).rows()) {
            String calls = "`" + row.get(0).replace("; ", "`<br>`") + "`";
            text.append("| ").append(calls.replace("|", "\\|")).append(" | ");
            text.append(row.get(1).replace("|", "\\|")).append(" |\n");
        }
        return text.toString();
    }
}
