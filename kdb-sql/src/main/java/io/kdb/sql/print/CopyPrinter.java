package io.kdb.sql.print;

import io.kdb.sql.syntax.CopyFormat;
import io.kdb.sql.syntax.CopyStatement;

/** COPY, with every option that its format has. */
final class CopyPrinter {
    private CopyPrinter() {}

    static void copy(SqlText out, CopyStatement statement) {
        switch (statement) {
            case CopyStatement.In in ->
                out.name("COPY ", in.table()).names(" ", in.columns()).add(" FROM STDIN");
            case CopyStatement.TableOut table ->
                out.name("COPY ", table.table()).names(" ", table.columns()).add(" TO STDOUT");
            case CopyStatement.QueryOut query ->
                out.add("COPY ").subquery(query.query()).add(" TO STDOUT");
        }
        options(out.add(" ("), statement.format()).add(")");
    }

    private static SqlText options(SqlText out, CopyFormat format) {
        out.word("FORMAT ", format.kind());
        if (format.kind() != CopyFormat.Kind.BINARY) {
            out.word(", HEADER ", format.header())
                    .string(", DELIMITER ", String.valueOf(format.delimiter()))
                    .string(", NULL ", format.nullText());
        }
        if (format.kind() == CopyFormat.Kind.CSV) {
            out.string(", QUOTE ", String.valueOf(format.quote())).string(", ESCAPE ", String.valueOf(format.escape()));
        }
        format.forced()
                .forEach((option, columns) ->
                        out.add(", " + option).names(" ", columns).addIf(columns.isEmpty(), " *"));
        return out;
    }
}
