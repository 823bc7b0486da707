package io.kdb.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The words of SQL in groups that can stand for one another: the lines of {@code words.txt}, and the functions' names.
 *
 * <p>Nearly every change of a byte makes a syntax error, and would never reach the binder. So in an input that is not
 * UTF-8, a <i>stray</i> byte, from 0x80 up, exchanges its token for another of the same group. Its value and its place
 * choose which.
 */
final class SqlWords {
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'|[\\w\\x80-\\xff]++(\\.\\d++)?|[-+*/%<>=!~|&^]++");
    private static final Pattern STRAY = Pattern.compile("[\\x80-\\xff]");

    private final List<List<String>> groups = new ArrayList<>();
    private final Map<String, List<String>> groupOfWord = new HashMap<>();
    private final List<String> functions = new ArrayList<>();
    private final List<String> values;
    private final List<String> texts;

    SqlWords(Database database) {
        Texts.lines("words.txt").forEach(line -> addGroup(List.of(line.split(Texts.SEPARATOR))));
        values = groups.stream().limit(4).flatMap(List::stream).toList();
        texts = values.stream().filter(value -> value.endsWith("'")).toList();
        try (Session session = database.session();
                Result result = session.execute("SELECT kind, string_agg(name, ' ' ORDER BY name) FROM functions()"
                        + " WHERE kind <> 'operator' GROUP BY kind ORDER BY kind")) {
            while (result.next()) {
                addGroup(List.of(result.getString(1).split(" ")));
                functions.addAll(groups.getLast());
            }
        }
    }

    private void addGroup(List<String> group) {
        groups.add(group);
        group.forEach(word -> groupOfWord.putIfAbsent(word.toLowerCase(Locale.ROOT), group));
    }

    List<String> all() {
        return groups.stream().flatMap(List::stream).toList();
    }

    String textOf(byte[] input) {
        String text = new String(input, UTF_8);
        if (Arrays.equals(text.getBytes(UTF_8), input)) {
            return text;
        }
        return TOKEN.matcher(new String(input, ISO_8859_1))
                .replaceAll(token -> Matcher.quoteReplacement(exchange(token.group())));
    }

    private String exchange(String token) {
        String word = STRAY.matcher(token).replaceAll("");
        if (word.length() == token.length()) {
            return token;
        }
        SplittableRandom choice = new SplittableRandom(token.hashCode());
        if (word.isEmpty()) {
            return " " + pick(groups.get(choice.nextInt(groups.size())), choice) + " ";
        }
        List<String> group = groupOf(token);
        if (group != null && !values.contains(group.getFirst())) {
            return pick(group, choice);
        }
        return switch (choice.nextInt(4)) {
            case 0 -> call(choice);
            case 1 -> pick(values, choice);
            default -> pick(group != null ? group : word.startsWith("'") ? texts : groupOfWord.get("0"), choice);
        };
    }

    /** The group of the word that a token was, before a stray byte was put into it or in place of a letter. */
    private List<String> groupOf(String token) {
        String inserted = STRAY.matcher(token).replaceAll("").toLowerCase(Locale.ROOT);
        List<String> group = groupOfWord.get(inserted);
        for (char letter = '_'; group == null && letter <= 'z'; letter++) {
            group = groupOfWord.get(
                    STRAY.matcher(token).replaceAll(String.valueOf(letter)).toLowerCase(Locale.ROOT));
        }
        return group;
    }

    private String call(SplittableRandom choice) {
        List<String> arguments = new ArrayList<>();
        for (int left = 1 + choice.nextInt(3); left > 0; left--) {
            arguments.add(pick(values, choice));
        }
        return pick(functions, choice) + "(" + String.join(", ", arguments) + ")";
    }

    private static String pick(List<String> group, SplittableRandom choice) {
        return group.get(choice.nextInt(group.size()));
    }
}
