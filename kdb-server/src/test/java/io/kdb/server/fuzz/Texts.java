package io.kdb.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bytes as one line of text, in which {@code \xHH} is any byte and {@code \n} a line feed, and files of such lines. */
final class Texts {
    static final String SEPARATOR = " ¦ ";

    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:n|x(\\p{XDigit}{2}))");

    private Texts() {}

    static String escape(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte b : bytes) {
            boolean plain = b >= ' ' && b <= '~' && b != '\\';
            text.append(plain ? Character.toString(b) : b == '\n' ? "\\n" : "\\x%02x".formatted(b));
        }
        return text.toString();
    }

    static byte[] unescape(String line) {
        return ESCAPE.matcher(new String(line.getBytes(UTF_8), ISO_8859_1))
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null ? "\n" : Character.toString(Integer.parseInt(found.group(1), 16))))
                .getBytes(ISO_8859_1);
    }

    /** The lines of a resource under {@code fuzz}, less the empty ones and the comments, which start with {@code ##}. */
    static List<String> lines(String name) {
        try (InputStream in = Texts.class.getResourceAsStream("/fuzz/" + name)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("##"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The fields of the lines whose first field is a target's name, without that. */
    static List<List<String>> records(String name, String target) {
        return lines(name).stream()
                .map(line -> List.of(line.split(SEPARATOR)))
                .filter(fields -> fields.getFirst().equals(target))
                .map(fields -> fields.subList(1, fields.size()))
                .toList();
    }

    /** A resource with one input on each line. */
    static List<byte[]> inputs(String name) {
        return lines(name).stream().map(Texts::unescape).toList();
    }
}
