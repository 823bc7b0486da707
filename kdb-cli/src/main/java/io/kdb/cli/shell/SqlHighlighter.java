package io.kdb.cli.shell;

import io.kdb.cli.chart.Style;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours what is typed. JLine's own highlighter takes over to mark a search, a region or control characters. */
final class SqlHighlighter extends DefaultHighlighter {
    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        if (!Style.ENABLED
                || reader.getSearchTerm() != null
                || reader.getRegionActive() != LineReader.RegionType.NONE
                || buffer.chars().anyMatch(c -> Character.isISOControl(c) && c != '\n' && c != '\t')) {
            return super.highlight(reader, buffer);
        }
        AttributedStringBuilder coloured = new AttributedStringBuilder();
        Token.of(buffer).forEach(token -> coloured.styled(styleOf(token), token.text()));
        return coloured.toAttributedString();
    }

    private static AttributedStyle styleOf(Token token) {
        AttributedStyle plain = AttributedStyle.DEFAULT;
        return switch (token.kind()) {
            case WORD -> Vocabulary.isKeyword(token.text()) ? plain.foreground(AttributedStyle.CYAN) : plain;
            case STRING -> plain.foreground(AttributedStyle.GREEN);
            case NUMBER -> plain.foreground(AttributedStyle.MAGENTA);
            case COMMENT -> plain.faint();
            case COMMAND -> plain.bold();
            case SPACE, QUOTED_NAME, SIGN -> plain;
        };
    }
}
