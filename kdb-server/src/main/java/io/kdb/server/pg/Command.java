package io.kdb.server.pg;

import io.kdb.sql.catalog.PgType;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.parse.ScriptSplitter;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.ShowStatement;
import io.kdb.sql.syntax.Statement;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A client's statement, parsed. */
final class Command {
    private final Excerpt excerpt;
    private final Parser.Parsed parsed;
    private final List<Integer> declaredOids;

    /** The types of the result that the client was promised, and may rely on from then on. */
    private @Nullable List<Integer> promisedOids;

    private Command(Excerpt excerpt, Parser.Parsed parsed, List<Integer> declaredOids) {
        this.excerpt = excerpt;
        this.parsed = parsed;
        this.declaredOids = declaredOids;
    }

    static List<Command> parseAll(String text, Backend backend) {
        return parseAll(text, List.of(), backend);
    }

    /** The oids are the types that the client gave its parameters: 0, or none at all, leaves the choice to us. */
    static List<Command> parseAll(String text, List<Integer> declaredOids, Backend backend) {
        ParseLimits limits = backend.session().parseLimits();
        ScriptSplitter splitter = new ScriptSplitter(new StringReader(text), limits);
        List<Command> commands = new ArrayList<>();
        for (Optional<String> sql = splitter.next(); sql.isPresent(); sql = splitter.next()) {
            Excerpt excerpt = new Excerpt(text, (int) splitter.start());
            backend.focus(excerpt);
            commands.add(new Command(excerpt, Parser.parse(sql.get(), limits), declaredOids));
        }
        backend.focus(null);
        return commands;
    }

    Excerpt excerpt() {
        return excerpt;
    }

    Statement statement() {
        return parsed.statement();
    }

    boolean returnsRows() {
        return statement() instanceof Query
                || statement() instanceof ShowStatement
                || statement() instanceof Statement.Explain;
    }

    List<Integer> parameterOids() {
        return IntStream.range(0, Math.max(parsed.parameterCount(), declaredOids.size()))
                .mapToObj(i ->
                        i < declaredOids.size() && declaredOids.get(i) != 0 ? declaredOids.get(i) : PgType.TEXT.oid())
                .toList();
    }

    /** Notes the types of a result, and returns whether they are those of the statement's earlier results. */
    boolean keepsPromise(List<Integer> oids) {
        if (promisedOids == null) {
            promisedOids = oids;
        }
        return promisedOids.equals(oids);
    }
}
