package io.kdb.cli.shell;

import io.kdb.cli.print.TerminalText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** What Tab offers: tables where one is due, else the columns of the statement's tables, functions and keywords. */
final class SqlCompleter implements Completer {
    private static final Set<String> BEFORE_RELATION =
            Set.of("from", "join", "into", "update", "table", "view", "describe", "truncate", "references");

    private final Catalog catalog;

    SqlCompleter(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        for (String offer : offers(line.line(), line.cursor(), line.word())) {
            // A name can hold anything, and JLine would print it as it is.
            if (TerminalText.printable(offer).equals(offer)) {
                boolean endsWord = !offer.endsWith("(") && !offer.endsWith("/");
                candidates.add(new Candidate(offer, offer, null, null, null, null, endsWord));
            }
        }
    }

    /** What may replace the word that ends at the cursor. */
    List<String> offers(String text, int cursor, String word) {
        List<Token> typed = Token.of(text.substring(0, cursor));
        Stream<String> all = switch (typed.isEmpty()
                ? Token.Kind.SPACE
                : typed.getLast().kind()) {
            case COMMAND -> forCommand(typed.getLast().text(), word);
            case STRING, COMMENT, NUMBER -> Stream.empty();
            default -> {
                // The word is left out, since its quote may be open and would hide the rest.
                int start = cursor - word.length();
                yield forSql(statementAt(text.substring(0, start) + " " + text.substring(cursor), start), start, word);
            }
        };
        return all.filter(offer -> offer.regionMatches(true, 0, word, 0, word.length()))
                .distinct()
                .toList();
    }

    private Stream<String> forCommand(String line, String word) {
        if (line.equals(word)) {
            return Commands.NAMES.stream();
        }
        return switch (Step.Command.of(line, "").name()) {
            case "\\i" -> files(word);
            case "\\help" -> Stream.concat(Help.topics().stream(), catalog.functions().stream());
            case "\\d", "\\dt", "\\dv", "\\dm", "\\chart" -> relations();
            default -> Stream.empty();
        };
    }

    private Stream<String> forSql(List<Token> statement, int wordStart, String word) {
        List<String> before = statement.stream()
                .filter(token -> token.end() <= wordStart)
                .map(Token::name)
                .toList();
        if (before.isEmpty()) {
            return keywords(word);
        }
        if (BEFORE_RELATION.contains(before.getLast())) {
            return relations();
        }
        Map<String, String> sources = sources(statement);
        if (before.size() > 1 && before.getLast().equals(".")) {
            String qualifier = before.get(before.size() - 2);
            return qualifier.equals("public") ? relations() : columns(sources.getOrDefault(qualifier, qualifier));
        }
        Stream<String> columns = sources.values().stream().distinct().flatMap(this::columns);
        if (word.isEmpty() && !sources.isEmpty()) {
            return columns;
        }
        Stream<String> functions = catalog.functions().stream().map(name -> name + "(");
        return Stream.of(columns, relations(), functions, keywords(word)).flatMap(offers -> offers);
    }

    /** The tables and views that a statement names, by their names and by their aliases. */
    private Map<String, String> sources(List<Token> statement) {
        Set<String> relations = catalog.relations().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        Map<String, String> sources = new HashMap<>();
        List<Token> words =
                statement.stream().filter(token -> !token.name().equals("as")).toList();
        for (int i = 0; i < words.size(); i++) {
            String name = words.get(i).name();
            if (words.get(i).isName() && relations.contains(name)) {
                sources.put(name, name);
                if (i + 1 < words.size() && words.get(i + 1).isName()) {
                    sources.put(words.get(i + 1).name(), name);
                }
            }
        }
        return sources;
    }

    private static List<Token> statementAt(String text, int cursor) {
        List<Token> statement = new ArrayList<>();
        for (Token token : Token.of(text)) {
            if (token.text().equals(";") || token.kind() == Token.Kind.COMMAND) {
                if (token.start() >= cursor) {
                    break;
                }
                statement.clear();
            } else if (!token.isBlank()) {
                statement.add(token);
            }
        }
        return statement;
    }

    private Stream<String> relations() {
        return catalog.relations().stream().map(Vocabulary::name);
    }

    private Stream<String> columns(String relation) {
        return catalog.columns(relation).stream().map(Vocabulary::name);
    }

    /** In the case that the word was begun in. */
    private static Stream<String> keywords(String word) {
        boolean lower = !word.isEmpty() && Character.isLowerCase(word.charAt(0));
        return Vocabulary.KEYWORDS.stream().map(keyword -> lower ? keyword.toLowerCase(Locale.ROOT) : keyword);
    }

    private static Stream<String> files(String word) {
        String folder = word.substring(0, word.lastIndexOf('/') + 1);
        try (Stream<Path> files = Files.list(Commands.path(folder))) {
            return files
                    .map(file -> folder + file.getFileName() + (Files.isDirectory(file) ? "/" : ""))
                    .toList()
                    .stream();
        } catch (IOException | InvalidPathException _) {
            return Stream.empty();
        }
    }
}
