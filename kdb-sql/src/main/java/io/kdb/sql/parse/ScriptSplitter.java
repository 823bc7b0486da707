package io.kdb.sql.parse;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.syntax.Words;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the statements in a stream of text. It knows only quotes, comments and the semicolon, so a statement that does
 * not lex or parse still ends where its author meant it to. It never waits for text past a statement's end, and holds
 * no more than one statement.
 */
public final class ScriptSplitter {
    private static final int END = -1;

    /** The buffer, which doubles as it grows, and the text that is made of it. */
    private static final int MEMORY_PER_BYTE = 5;

    /** How far the end of a refused statement is looked for. */
    private static final long MOST_SKIPPED_BYTES = 64 << 20;

    private final Reader script;
    private final ParseLimits limits;
    private final LongConsumer memory;
    private final char[] buffer = new char[8192];
    private int next;
    private int filled;

    private final StringBuilder statement = new StringBuilder();
    private long statementBytes;
    /** The size up to which a statement's memory is counted. */
    private long allowedBytes = Allowance.STEP_BYTES;

    private @Nullable SqlException lackOfMemory;
    private long charsBeforeBuffer;
    private long start;

    /** Whether the last statement ended with a semicolon. */
    private boolean terminated;

    /** The caller closes the reader. */
    public ScriptSplitter(Reader script, ParseLimits limits) {
        this(script, limits, _ -> {});
    }

    /** @param memory is told as the buffer grows, and may refuse that with a {@link SqlException} */
    public ScriptSplitter(Reader script, ParseLimits limits, LongConsumer memory) {
        this.memory = memory;
        this.script = script;
        this.limits = limits;
    }

    /** All statements of a script that is in memory. */
    public static List<String> split(String script) {
        return new ScriptSplitter(new StringReader(script), ParseLimits.DEFAULT).remaining();
    }

    /** Whether a glance shows that a text is one statement from its first character on, and needs no splitting. */
    public static boolean isPlainlyOne(String text) {
        return !text.isEmpty() && Character.isLetter(text.charAt(0)) && text.indexOf(';') < 0;
    }

    /** Whether the text leaves no statement, quote or comment open, so that a shell need not ask for another line. */
    public static boolean isComplete(String text) {
        ScriptSplitter splitter = new ScriptSplitter(new StringReader(text), new ParseLimits(Integer.MAX_VALUE, 0));
        return splitter.remaining().isEmpty() || splitter.terminated;
    }

    /**
     * The next statement, from its first token and without its semicolon, or empty at the end of the script.
     *
     * @throws SqlException for a statement over the size limit or the memory; the next call goes on after it, unless
     *     its end was too far away
     * @throws UncheckedIOException if the reader fails
     */
    public Optional<String> next() {
        do {
            statement.setLength(0);
            statementBytes = 0;
            lackOfMemory = null;
            boolean semicolon = readStatement();
            if (statementBytes > 0) {
                terminated = semicolon;
                checkKept();
                String text = statement.toString().stripTrailing();
                if (text.length() > Allowance.STEP_BYTES) {
                    statement.setLength(0);
                    statement.trimToSize();
                }
                return Optional.of(text);
            }
        } while (peek() != END);
        return Optional.empty();
    }

    /** How many chars of the script precede the statement that {@link #next} gave last. */
    public long start() {
        return start;
    }

    private List<String> remaining() {
        return Stream.generate(this::next)
                .takeWhile(Optional::isPresent)
                .flatMap(Optional::stream)
                .toList();
    }

    /** Returns whether it stopped at a semicolon. */
    private boolean readStatement() {
        int previous = ' ';
        for (int c = peek(); c != END; c = peek()) {
            if (c == ';') {
                next++;
                return true;
            }
            boolean first = statementBytes == 0;
            if (first) {
                start = charsBeforeBuffer + next;
            }
            take();
            boolean blank = Lexer.isBlank(c);
            if (c == '\'' || c == '"') {
                takeQuoted(c, false);
            } else if ((c == 'E' || c == 'e') && !Words.isPart(previous) && peek() == '\'') {
                c = take();
                takeQuoted(c, true);
            } else if (c == '$' && !Words.isPart(previous) && (peek() < '0' || peek() > '9')) {
                c = takeDollarQuoted();
            } else if (c == '-' && peek() == '-') {
                blank = true;
                takeLine();
            } else if (c == '/' && peek() == '*') {
                blank = takeBlockComment();
            }
            if (first && blank) {
                statement.setLength(0);
                statementBytes = 0;
            }
            previous = c;
        }
        return false;
    }

    private void takeQuoted(int quote, boolean escapes) {
        for (int c = take(); c != END; c = take()) {
            if ((c == '\\' && escapes) || (c == quote && peek() == quote)) {
                take();
            } else if (c == quote) {
                return;
            }
        }
    }

    /** Takes what follows a dollar sign, and returns what counts as the last character of it. */
    private int takeDollarQuoted() {
        StringBuilder quote = new StringBuilder("$");
        while (Lexer.isInTag(peek()) && quote.length() < limits.statementBytes()) {
            quote.append((char) take());
        }
        if (peek() != '$') {
            return '$';
        }
        quote.append((char) take());
        for (int matched = 0; matched < quote.length() && peek() != END; ) {
            int c = take();
            matched = c == quote.charAt(matched) ? matched + 1 : c == '$' ? 1 : 0;
        }
        return ' ';
    }

    private void takeLine() {
        while (peek() != END && peek() != '\n' && peek() != '\r') {
            take();
        }
    }

    /** Returns whether it was closed. One that is not stays in the statement, for the lexer to report. */
    private boolean takeBlockComment() {
        take();
        for (int open = 1; open > 0; ) {
            int c = take();
            if (c == END) {
                return false;
            }
            if ((c == '/' && peek() == '*') || (c == '*' && peek() == '/')) {
                open += c == '/' ? 1 : -1;
                take();
            }
        }
        return true;
    }

    /** Moves one char into the statement; past the size limit it is only counted. */
    private int take() {
        int c = peek();
        if (c != END) {
            next++;
            statementBytes += ParseLimits.bytesOf((char) c);
            if (statementBytes <= limits.statementBytes() && hasRoom()) {
                statement.append((char) c);
            } else if (statementBytes - statement.length() > MOST_SKIPPED_BYTES) {
                next = 0;
                filled = END;
                checkKept();
            }
        }
        return c;
    }

    private void checkKept() {
        limits.checkSize(statementBytes);
        if (lackOfMemory != null) {
            throw lackOfMemory;
        }
    }

    private boolean hasRoom() {
        if (statementBytes > allowedBytes && lackOfMemory == null) {
            try {
                memory.accept(MEMORY_PER_BYTE * Allowance.STEP_BYTES);
                allowedBytes += Allowance.STEP_BYTES;
            } catch (SqlException refused) {
                lackOfMemory = refused;
            }
        }
        return lackOfMemory == null;
    }

    private int peek() {
        try {
            while (next == filled) {
                charsBeforeBuffer += filled;
                filled = script.read(buffer);
                next = 0;
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return filled == END ? END : buffer[next];
    }
}
