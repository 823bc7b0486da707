package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Statement;
import io.kdb.store.StoreOptions;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of a {@link SqlFile} on a new database. Each query runs optimized, again on the plan that this left,
 * unoptimized, and printed and parsed.
 */
final class SqlFileRun implements AutoCloseable {
    /** Where rows are when they are read. */
    enum Layout {
        /** Where their commits left them, unless the file says otherwise. */
        TAIL,
        /** In segments, by a checkpoint before each read. Statements that write run in their printed form. */
        SEGMENTS
    }

    /** No thread works behind the file's back, so a run repeats exactly. */
    private static final EngineOptions OPTIONS = new EngineOptions(
            2,
            QueryLimits.defaults(),
            ParseLimits.DEFAULT,
            ZoneOffset.UTC,
            InstantSource.system(),
            false,
            StoreOptions.defaults().withBackground(false));

    private final Path directory;
    private final Layout layout;
    private final List<String> faults = new ArrayList<>();
    private Engine engine;
    private SqlSession session;
    private boolean unsealed;

    SqlFileRun(Path directory, Layout layout) {
        this.directory = directory;
        this.layout = layout;
        open();
    }

    /** Returns a description of each answer that was wrong. */
    List<String> run(List<SqlFile.Step> steps) {
        faults.clear();
        for (SqlFile.Step step : steps) {
            switch (step) {
                case SqlFile.Directive directive -> obey(directive.name());
                case SqlFile.Check check -> check(check);
            }
        }
        return List.copyOf(faults);
    }

    private void obey(String directive) {
        switch (directive) {
            case "restart" -> {
                engine.close();
                open();
            }
            case "checkpoint" -> engine.store().checkpoint();
            case "compact" -> {
                engine.store().checkpoint();
                engine.store().compact();
            }
            default -> throw new IllegalArgumentException("unknown directive: " + directive);
        }
    }

    private void check(SqlFile.Check check) {
        Statement statement;
        try {
            statement = Parser.statement(check.sql());
        } catch (SqlException _) {
            expect(check, "as written", check.sql());
            return;
        }
        String printed = Printer.print(statement);
        if (layout == Layout.SEGMENTS && unsealed) {
            engine.store().checkpoint();
            unsealed = false;
        }
        if (statement instanceof Query) {
            if (expect(check, "optimized", check.sql())
                    && expect(check, "again", check.sql())
                    && expect(check, "printed as " + printed, printed)) {
                session.execute("SET optimizer = off", List.of());
                expect(check, "unoptimized", check.sql());
                session.execute("SET optimizer = on", List.of());
            }
        } else {
            unsealed = true;
            String sql = layout == Layout.SEGMENTS ? printed : check.sql();
            expect(check, layout == Layout.SEGMENTS ? "printed as " + sql : "as written", sql);
        }
    }

    private boolean expect(SqlFile.Check check, String how, String sql) {
        Outcome outcome = Outcome.of(session, sql);
        boolean right = outcome.meets(check.answers(), sql.equals(check.sql()));
        if (!right) {
            faults.add("line %d (%s): %s%n    wanted: %s%n    got: %s"
                    .formatted(
                            check.line(),
                            how,
                            check.sql(),
                            check.answers().isEmpty() ? "success" : String.join("; ", check.answers()),
                            outcome));
        }
        return right;
    }

    private void open() {
        engine = Engine.open(directory, OPTIONS);
        session = engine.newSession();
    }

    @Override
    public void close() {
        engine.close();
    }
}
