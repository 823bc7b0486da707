package io.kdb.server.query;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.kdb.server.http.Parameters;
import io.kdb.server.http.RequestBody;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.parse.ParseLimits;
import io.kdb.sql.parse.ScriptSplitter;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.regex.Pattern;

/**
 * The statements of a request: in its {@code query} parameter, in a form or as its body. A script of any length is read
 * a little ahead of the statement that runs, so an ordinary one has arrived whole before any of it takes effect.
 */
final class Statements {
    private static final int READ_AHEAD_CHARS = 1 << 20;
    private static final int LONGEST_FIELD_NAME = 32;
    private static final int BYTES_OF_AN_ESCAPE = 3;
    private static final int COPIES_OF_A_FORM = 6;

    /** curl calls any body a form, but no SQL starts like this. */
    private static final Pattern FORM_START = Pattern.compile("\\w+=");

    /** One statement, which starts {@code offset} chars into the request's SQL. */
    record Statement(String text, long offset) {
        /** How many chars of the request's SQL come before a place in this statement. */
        long offsetOf(Position place) {
            int at = 0;
            for (int line = 1; line < place.line() && at < text.length(); at++) {
                char c = text.charAt(at);
                line += c == '\n' || (c == '\r' && !text.startsWith("\n", at + 1)) ? 1 : 0;
            }
            int letters = Math.min(place.column() - 1, text.codePointCount(at, text.length()));
            return offset + text.offsetByCodePoints(at, letters);
        }
    }

    private final ScriptSplitter splitter;
    private final Queue<Statement> ahead = new ArrayDeque<>();
    private long charsAhead;
    private boolean allRead;

    /** Adds the fields of a form to the parameters. */
    Statements(Context context, Parameters parameters, ParseLimits limits, Allowance memory) throws IOException {
        BufferedInputStream body = new BufferedInputStream(RequestBody.of(context));
        if (context.isFormUrlencoded() && FORM_START.matcher(peek(body)).lookingAt()) {
            parameters.addEncoded(form(body, limits, memory));
        }
        String query = parameters.text("query");
        if (query != null && body.read() >= 0) {
            throw Parameters.invalid("there is SQL in the query parameter and a body too; send only one of them");
        }
        Reader text = query == null ? new InputStreamReader(body, UTF_8.newDecoder()) : new StringReader(query);
        splitter = new ScriptSplitter(text, limits, memory::spend);
        if (!hasNext()) {
            throw Parameters.invalid("there is no statement; send SQL in the query parameter or as the body");
        }
    }

    boolean hasNext() {
        try {
            while (!allRead && charsAhead < READ_AHEAD_CHARS) {
                splitter.next().ifPresentOrElse(this::add, () -> allRead = true);
            }
        } catch (UncheckedIOException e) {
            throw e.getCause() instanceof CharacterCodingException ? notUtf8().causedBy(e) : e;
        }
        return !ahead.isEmpty();
    }

    Statement next() {
        Statement statement = Objects.requireNonNull(ahead.poll());
        charsAhead -= statement.text().length();
        return statement;
    }

    /** Whether the request's body has been read to its end. */
    boolean allRead() {
        return allRead;
    }

    private void add(String text) {
        ahead.add(new Statement(text, splitter.start()));
        charsAhead += text.length();
    }

    private static String peek(BufferedInputStream body) throws IOException {
        body.mark(LONGEST_FIELD_NAME);
        String start = new String(body.readNBytes(LONGEST_FIELD_NAME), ISO_8859_1);
        body.reset();
        return start;
    }

    private static String form(InputStream body, ParseLimits limits, Allowance memory) throws IOException {
        long most =
                Math.min((long) BYTES_OF_AN_ESCAPE * limits.statementBytes() + READ_AHEAD_CHARS, Integer.MAX_VALUE / 2);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (byte[] piece = body.readNBytes(Allowance.STEP_BYTES);
                piece.length > 0;
                piece = body.readNBytes(Allowance.STEP_BYTES)) {
            if (bytes.size() + piece.length > most) {
                throw new SqlException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "the form is larger than one statement may be (--max-statement-size); send a script as the body");
            }
            memory.spend((long) COPIES_OF_A_FORM * piece.length);
            bytes.write(piece);
        }
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.toByteArray()))
                    .toString();
        } catch (CharacterCodingException e) {
            throw notUtf8().causedBy(e);
        }
    }

    private static SqlException notUtf8() {
        return new SqlException(SqlState.INVALID_TEXT_REPRESENTATION, "the SQL is not valid UTF-8");
    }
}
