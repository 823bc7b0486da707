package io.kdb.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.KdbException;
import io.kdb.api.Session;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.parse.ScriptSplitter;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.CursorStatement;
import io.kdb.sql.syntax.Statement;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.WriteStatement;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Scripts of SQL. Each statement is parsed, printed and parsed again, and run on the {@link Market}. No statement of the
 * dialect names a file, so none can reach outside that database.
 */
final class SqlTarget implements Target {
    private final Market market = new Market();
    private final SqlWords words = new SqlWords(market.database());

    /** The last commit that left the market as it was made. */
    private long unchangedAt = market.lastCommit();

    @Override
    public List<byte[]> moreSeeds() throws IOException {
        return Stream.concat(SqlSeeds.ofTestFiles().stream(), SqlSeeds.ofFunctions(market.database()).stream())
                .map(sql -> sql.getBytes(UTF_8))
                .toList();
    }

    @Override
    public List<String> moreWords() {
        return words.all().stream().map(word -> " " + word + " ").toList();
    }

    @Override
    public String show(byte[] input) {
        return Texts.escape(words.textOf(input).getBytes(UTF_8));
    }

    @Override
    public void feed(byte[] input) {
        try {
            List<String> script = ScriptSplitter.split(words.textOf(input));
            run(script, script.stream().map(SqlTarget::parse).toList());
        } finally {
            if (market.lastCommit() != unchangedAt) {
                market.reset();
                unchangedAt = market.lastCommit();
            }
        }
    }

    private static Statement parse(String sql) {
        Statement statement = Parser.parse(sql, ParseLimits.DEFAULT).statement();
        String printed = Printer.print(statement);
        String again;
        try {
            again = Printer.print(Parser.statement(printed));
        } catch (SqlException e) {
            throw new AssertionError("it is printed as text that does not parse: " + printed, e);
        }
        assertThat(again).as("printed, parsed and printed again").isEqualTo(printed);
        return statement;
    }

    /** A new market costs as much as a thousand inputs, so a script is rolled back if it can be. */
    private void run(List<String> script, List<Statement> statements) {
        try (Session session = market.database().session()) {
            Market.read(session, "SET statement_timeout = 500");
            if (!statements.isEmpty() && rollsBack(statements.getFirst())) {
                Market.read(session, "BEGIN");
            }
            for (int i = 0; i < script.size(); i++) {
                boolean unchanged = market.lastCommit() == unchangedAt;
                Market.read(session, script.get(i));
                switch (statements.get(i)) {
                    case WriteStatement _, TableStatement _ ->
                        Market.TABLES.forEach(table -> attempt(session, "SELECT * FROM " + table));
                    case ViewStatement.CreateView view
                    when unchanged && !view.orReplace() && !view.ifNotExists() -> tryOut(session, view);
                    case ViewStatement.CreateMaterializedView view
                    when unchanged && !view.ifNotExists() -> tryOut(session, view);
                    default -> {}
                }
            }
        }
    }

    private static boolean rollsBack(Statement statement) {
        return statement instanceof WriteStatement
                || statement instanceof TableStatement.CreateTable
                || statement instanceof TableStatement.CreateTableAs
                || statement instanceof CursorStatement;
    }

    /** Reads a new view while late rows come and go, and drops it. */
    private void tryOut(Session session, ViewStatement created) {
        String view = Printer.name(created.view().text());
        attempt(session, "SELECT * FROM " + view);
        attempt(session, "INSERT INTO trades (ts, sym, px, qty) VALUES ('2026-09-14T10:00:03Z', 'LATE', 1.5, 7)");
        attempt(session, "SELECT * FROM " + view);
        boolean deleted = attempt(session, "DELETE FROM trades WHERE sym = 'LATE'");
        attempt(session, "SELECT * FROM " + view);
        String kind = created instanceof ViewStatement.CreateView ? "VIEW " : "MATERIALIZED VIEW ";
        if (attempt(session, "DROP " + kind + view) && deleted) {
            unchangedAt = market.lastCommit();
        }
    }

    private static boolean attempt(Session session, String sql) {
        try {
            Market.read(session, sql);
            return true;
        } catch (KdbException e) {
            Refusals.requireClear(e);
            return false;
        }
    }

    @Override
    public void close() {
        market.close();
    }
}
