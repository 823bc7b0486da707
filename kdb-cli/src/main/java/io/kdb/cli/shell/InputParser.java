package io.kdb.cli.shell;

import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine when an input is complete, and which word Tab completes. */
final class InputParser implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !Step.isComplete(line)) {
            throw new EOFError(-1, -1, "the statement has no semicolon yet");
        }
        int at = Math.clamp(cursor, 0, line.length());
        return new Typed(line, at, wordBefore(line.substring(0, at)));
    }

    /** A backslash is never an escape. */
    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    private static String wordBefore(String text) {
        List<Token> tokens = Token.of(text);
        if (tokens.isEmpty()) {
            return "";
        }
        Token last = tokens.getLast();
        if (last.kind() == Token.Kind.COMMAND) {
            return last.text().substring(last.text().lastIndexOf(' ') + 1);
        }
        return last.isName() ? last.text() : "";
    }

    /** The word is the part before the cursor. Candidates come already quoted. */
    private record Typed(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
