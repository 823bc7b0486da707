package io.kdb.server.fuzz;

import static java.util.Map.entry;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Statements on the {@link Market} for the fuzzer to start from. */
final class SqlSeeds {
    private static final Path FILES = Path.of("../kdb-sql/src/test/resources/sql");
    private static final Pattern CREATION = Pattern.compile("^CREATE (TABLE|[A-Z ]*VIEW) (\\w+)", Pattern.MULTILINE);
    private static final Pattern NAME = Pattern.compile("\\b[a-z]\\w*+(?![('])");
    private static final Map<String, String> COLUMN_OF_TYPE = Map.of(
            "TIMESTAMP",
            "ts",
            "SYMBOL",
            "sym",
            "DOUBLE",
            "px",
            "LONG",
            "qty",
            "INT",
            "n",
            "STRING",
            "note",
            "DECIMAL",
            "fee",
            "BOOLEAN",
            "ok");
    private static final Pattern COLUMN =
            Pattern.compile("(\\w+) (" + String.join("|", COLUMN_OF_TYPE.keySet()) + ")\\b");

    private static final Pattern SIGNATURE = Pattern.compile("(\\w+)\\(([^)]*)\\)");
    private static final Pattern PARAMETER = Pattern.compile("\\w+");
    private static final Map<String, String> ARGUMENTS = Map.ofEntries(
            entry("STRING", "'day'"),
            entry("LONG", "2"),
            entry("INT", "n"),
            entry("DECIMAL", "fee"),
            entry("BOOLEAN", "ok"),
            entry("TIMESTAMP", "ts"),
            entry("DATE", "ts::DATE"),
            entry("INTERVAL", "INTERVAL '1 day'"),
            entry("ARRAY", "ARRAY[n, 1]"),
            entry("array", "ARRAY[n, 1]"),
            entry("condition", "ok"),
            entry("time", "ts"),
            entry("fraction", "0.5"),
            entry("digits", "2"),
            entry("n", "2"));

    private SqlSeeds() {}

    /** Those of the SQL test files, with the market's names in place of each file's own. */
    static List<String> ofTestFiles() throws IOException {
        List<String> statements = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(FILES)) {
            for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
                String script = Files.readString(file).replaceAll("(?m)^--.*\n", "");
                Map<String, String> names = marketNames(script);
                Stream.of(script.split(";\n")).forEach(sql -> statements.add(rename(sql.strip(), names)));
            }
        }
        return statements.stream().distinct().toList();
    }

    /** A call for each signature of each function. */
    static List<String> ofFunctions(Database database) {
        List<String> calls = new ArrayList<>();
        try (Session session = database.session();
                Result result = session.execute("SELECT kind, signatures FROM functions() WHERE kind <> 'operator'")) {
            while (result.next()) {
                String over = result.getString(0).equals("window") ? " OVER (PARTITION BY sym ORDER BY ts)" : "";
                SIGNATURE.matcher(result.getString(1)).results().forEach(signature -> {
                    String arguments = PARAMETER
                            .matcher(signature.group(2))
                            .results()
                            .map(parameter -> ARGUMENTS.getOrDefault(parameter.group(), "px"))
                            .collect(Collectors.joining(", "));
                    calls.add("SELECT " + signature.group(1) + "(" + arguments + ")" + over + " FROM trades");
                });
            }
        }
        return calls;
    }

    private static Map<String, String> marketNames(String script) {
        Map<String, String> names = new HashMap<>();
        int tables = 0;
        for (Matcher created = CREATION.matcher(script); created.find(); ) {
            boolean table = created.group(1).equals("TABLE");
            names.putIfAbsent(created.group(2), table ? Market.TABLES.get(tables++ % Market.TABLES.size()) : "candles");
        }
        COLUMN.matcher(script)
                .results()
                .forEach(found -> names.put(found.group(1), COLUMN_OF_TYPE.get(found.group(2))));
        return names;
    }

    /** What a statement creates keeps its name, which is still free. */
    private static String rename(String sql, Map<String, String> names) {
        Matcher created = CREATION.matcher(sql);
        boolean creates = created.lookingAt();
        String rest = sql.substring(creates ? created.end() : 0);
        return (creates ? "CREATE " + created.group(1) + " fresh" : "")
                + (rest.startsWith(" (") && created.group(1).equals("TABLE")
                        ? rest
                        : NAME.matcher(rest).replaceAll(name -> names.getOrDefault(name.group(), name.group())));
    }
}
