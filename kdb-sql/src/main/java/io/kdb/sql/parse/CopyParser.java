package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.CopyFormat;
import io.kdb.sql.syntax.CopyStatement;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** COPY, with its options either in brackets or in PostgreSQL's older form, without brackets and commas. */
final class CopyParser {
    private final Tokens in;
    private final boolean reads;
    private CopyFormat.@Nullable Kind kind;
    private CopyFormat.@Nullable Header header;
    private @Nullable Character delimiter;
    private @Nullable String nullText;
    private @Nullable Character quote;
    private @Nullable Character escape;
    private final Map<CopyFormat.Force, List<Name>> forced = new EnumMap<>(CopyFormat.Force.class);

    private CopyParser(Tokens in, boolean reads) {
        this.in = in;
        this.reads = reads;
    }

    static CopyStatement copy(Tokens in) {
        in.expect("COPY");
        if (in.at("(")) {
            Query query = in.bracketed(() -> QueryParser.query(in));
            in.expect("TO");
            return new CopyStatement.QueryOut(query, new CopyParser(in, false).format());
        }
        Name table = TableParser.tableName(in);
        List<Name> columns = in.optionalColumnNames();
        if (in.accept("FROM")) {
            return new CopyStatement.In(table, columns, new CopyParser(in, true).format());
        }
        if (!in.accept("TO")) {
            throw in.expected("FROM STDIN or TO STDOUT");
        }
        return new CopyStatement.TableOut(table, columns, new CopyParser(in, false).format());
    }

    private CopyFormat format() {
        if (in.peek().is(Token.Kind.STRING) || in.at("PROGRAM")) {
            throw in.unsupported("COPY does not use the server's files or programs; use STDIN or STDOUT, psql's \\copy,"
                    + " or kdb import");
        }
        in.expect(reads ? "STDIN" : "STDOUT");
        in.accept("WITH");
        Position at = in.position();
        if (in.accept("(")) {
            do {
                option();
            } while (in.accept(","));
            in.expect(")");
        } else {
            while (in.peek().is(Token.Kind.WORD)) {
                option();
            }
        }
        CopyFormat format = withDefaults();
        String fault = misplacedOption(format.kind());
        fault = fault != null ? fault : ambiguity(format);
        if (fault != null) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, at, fault);
        }
        return format;
    }

    private void option() {
        if (in.accept("FORMAT") || in.at("CSV") || in.at("BINARY")) {
            kind = in.once("FORMAT", kind, this::kind);
        } else if (in.accept("HEADER")) {
            header = in.once("HEADER", header, this::header);
        } else if (in.accept("DELIMITER")) {
            delimiter = in.once("DELIMITER", delimiter, this::character);
        } else if (in.accept("NULL")) {
            nullText = in.once("NULL", nullText, this::text);
        } else if (in.accept("QUOTE")) {
            quote = in.once("QUOTE", quote, this::character);
        } else if (in.accept("ESCAPE")) {
            escape = in.once("ESCAPE", escape, this::character);
        } else if (in.accept("ENCODING")) {
            encoding();
        } else if (!reads && (in.accept("FORCE_QUOTE") || in.accept("FORCE", "QUOTE"))) {
            force(CopyFormat.Force.FORCE_QUOTE);
        } else if (reads && (in.accept("FORCE_NOT_NULL") || in.accept("FORCE", "NOT", "NULL"))) {
            force(CopyFormat.Force.FORCE_NOT_NULL);
        } else if (reads && (in.accept("FORCE_NULL") || in.accept("FORCE", "NULL"))) {
            force(CopyFormat.Force.FORCE_NULL);
        } else {
            throw in.expected("one of FORMAT, HEADER, DELIMITER, NULL, QUOTE, ESCAPE, ENCODING, "
                    + (reads ? "FORCE_NOT_NULL, FORCE_NULL" : "FORCE_QUOTE"));
        }
    }

    private CopyFormat.Kind kind() {
        for (CopyFormat.Kind choice : CopyFormat.Kind.values()) {
            if (acceptValue(choice.name())) {
                return choice;
            }
        }
        throw in.expected("text, csv or binary");
    }

    private CopyFormat.Header header() {
        if (reads && acceptValue("MATCH")) {
            return CopyFormat.Header.MATCH;
        }
        boolean on = acceptValue("TRUE", "ON", "1") || !acceptValue("FALSE", "OFF", "0");
        return on ? CopyFormat.Header.TRUE : CopyFormat.Header.FALSE;
    }

    /** Takes one of the words, with or without quotes. */
    private boolean acceptValue(String... choices) {
        boolean found = Arrays.stream(choices).anyMatch(in.peek().text()::equalsIgnoreCase);
        if (found) {
            in.next();
        }
        return found;
    }

    private void encoding() {
        if (!acceptValue("UTF8", "UTF-8")) {
            throw in.unsupported("COPY takes only the encoding UTF8; kdb import reads others");
        }
    }

    private void force(CopyFormat.Force option) {
        forced.put(option, in.once(option.name(), forced.get(option), () -> {
            if (in.accept("*")) {
                return List.of();
            }
            return in.at("(") ? in.columnNames() : in.list(in::columnName);
        }));
    }

    private String text() {
        in.accept("AS");
        return in.string("a text").value();
    }

    private char character() {
        Position at = in.position();
        String text = text();
        if (!text.matches("[\\p{ASCII}&&[^\r\n]]")) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, at, "expected one ASCII character, other than a line break");
        }
        return text.charAt(0);
    }

    private CopyFormat withDefaults() {
        boolean csv = kind == CopyFormat.Kind.CSV;
        char quoteMark = Objects.requireNonNullElse(quote, '"');
        return new CopyFormat(
                Objects.requireNonNullElse(kind, CopyFormat.Kind.TEXT),
                Objects.requireNonNullElse(header, CopyFormat.Header.FALSE),
                Objects.requireNonNullElse(delimiter, csv ? ',' : '\t'),
                Objects.requireNonNullElse(nullText, csv ? "" : "\\N"),
                quoteMark,
                Objects.requireNonNullElse(escape, quoteMark),
                forced);
    }

    private @Nullable String misplacedOption(CopyFormat.Kind chosen) {
        if (chosen != CopyFormat.Kind.CSV && (quote != null || escape != null || !forced.isEmpty())) {
            return "QUOTE, ESCAPE and the FORCE options need FORMAT csv";
        }
        boolean hasHeader = header != null && header != CopyFormat.Header.FALSE;
        return chosen == CopyFormat.Kind.BINARY && (delimiter != null || nullText != null || hasHeader)
                ? "FORMAT binary takes no DELIMITER, NULL or HEADER"
                : null;
    }

    /** Why rows in this format could not be read back, if that is so. */
    private static @Nullable String ambiguity(CopyFormat format) {
        boolean csv = format.kind() == CopyFormat.Kind.CSV;
        String delimiter = String.valueOf(format.delimiter());
        if (csv ? format.delimiter() == format.quote() : delimiter.matches("[\\\\.a-z0-9]")) {
            return "'" + delimiter + "' cannot be the DELIMITER, since it has another meaning in this format";
        }
        String special = "\r\n" + delimiter + (csv ? format.quote() : "");
        return format.nullText().chars().anyMatch(c -> special.indexOf(c) >= 0)
                ? "the text for NULL cannot hold a line break, the delimiter or the quote"
                : null;
    }
}
