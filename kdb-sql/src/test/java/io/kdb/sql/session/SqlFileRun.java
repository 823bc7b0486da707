package io.kdb.sql.session;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.exec.QueryLimits;
import io.kdb.sql.line.KnownTags;
import io.kdb.sql.line.LineParser;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.Statement;
import io.kdb.store.StoreOptions;
import io.kdb.store.Transaction;
import io.kdb.store.table.Mark;
import io.kdb.store.table.Partition;
import io.kdb.store.table.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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

    private static final int LINE_BYTES = 1 << 16;

    private final Path directory;
    private final Layout layout;
    private final EngineOptions options;
    private final List<String> faults = new ArrayList<>();
    private Engine engine;
    private SqlSession session;
    private boolean unsealed;
    private StoredBit damaged;

    SqlFileRun(Path directory, Layout layout) {
        this(directory, layout, StoreOptions.defaults());
    }

    /** It has the store's clock. No thread works behind the file's back, so a run repeats exactly. */
    SqlFileRun(Path directory, Layout layout, StoreOptions store) {
        this.directory = directory;
        this.layout = layout;
        options = new EngineOptions(
                2,
                QueryLimits.defaults(),
                ParseLimits.DEFAULT,
                ZoneOffset.UTC,
                store.clock(),
                false,
                store.withBackground(false));
        open();
    }

    /** Returns a description of each answer that was wrong. */
    List<String> run(List<SqlFile.Step> steps) {
        faults.clear();
        for (SqlFile.Step step : steps) {
            switch (step) {
                case SqlFile.Directive directive -> obey(directive.text());
                case SqlFile.Check check -> check(check);
            }
        }
        return List.copyOf(faults);
    }

    private void obey(String directive) {
        String[] words = directive.split(" ", 3);
        switch (words[0]) {
            case "restart" -> {
                engine.close();
                open();
            }
            case "kill" -> kill();
            case "checkpoint" -> engine.store().checkpoint();
            case "compact" -> {
                engine.store().checkpoint();
                engine.store().compact();
            }
            case "expire" -> engine.expire();
            case "login" ->
                session = engine.newSession(
                        engine.accounts().authenticate(words[1], words[2]).orElseThrow());
            case "write" -> writeLine(words[1], words[2]);
            case "mark" -> mark(words[1], words[2].split(" ", 2));
            case "damage" -> damage(words[1]);
            case "garble" -> garble(directive.substring("garble ".length()));
            case "mend" -> damaged.flip();
            default -> throw new IllegalArgumentException("unknown directive: " + directive);
        }
    }

    private void writeLine(String idempotencyKey, String line) {
        LineParser parser = new LineParser(1, LINE_BYTES, new KnownTags(LINE_BYTES), _ -> {});
        try {
            parser.read(new ByteArrayInputStream(line.getBytes(StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        session.writeLines(parser.finish(), idempotencyKey);
    }

    private void damage(String table) {
        try (Snapshot snapshot = engine.store().snapshot()) {
            Partition first = snapshot.table(table).contents().all().getFirst();
            damaged = new StoredBit(first.segments().getFirst().segment().path(), 0);
        }
        damaged.flip();
    }

    private void garble(String text) {
        damaged = StoredBit.inText(directory, text);
        damaged.flip();
    }

    private void mark(String series, String[] keyAndNumber) {
        try (Transaction transaction = engine.store().begin()) {
            Mark mark = new Mark(series, keyAndNumber[0], Long.parseLong(keyAndNumber[1]));
            transaction.setMark(mark, engine.store().findMark(series, mark.key()));
            transaction.commit();
        }
    }

    private void kill() {
        Path left = directory.resolveSibling(directory.getFileName() + "-killed");
        try {
            Release.copy(directory, left);
            engine.close();
            Files.move(
                    directory,
                    Files.createTempDirectory(directory.getParent(), "closed").resolve("database"));
            Files.move(left, directory);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        open();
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
        engine = Engine.open(directory, options);
        session = engine.newSession();
    }

    @Override
    public void close() {
        engine.close();
    }
}
