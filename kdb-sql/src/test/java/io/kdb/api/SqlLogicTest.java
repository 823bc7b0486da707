package io.kdb.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two files of SQLite's sqllogictest, all of whose results are integers. */
class SqlLogicTest {
    private static final Path FOLDER = Path.of("../../shared/data/sqllogictest");

    @ParameterizedTest
    @ValueSource(strings = {"select1.test", "select2.test"})
    void everyQueryGivesSqlitesAnswer(String name, @TempDir Path directory)
            throws IOException, NoSuchAlgorithmException {
        Path file = FOLDER.resolve(name);
        assumeTrue(Files.exists(file), file + " is missing");
        int queries = 0;
        try (Database database = Database.open(directory);
                Session session = database.session()) {
            for (String entry : Files.readString(file).split("\n\n+", -1)) {
                String[] headAndBody = entry.split("\n", 2);
                if (entry.startsWith("statement ok")) {
                    session.execute(headAndBody[1]).close();
                } else if (entry.startsWith("query")) {
                    String[] sqlAndAnswer = headAndBody[1].split("\n----", 2);
                    String wanted = sqlAndAnswer[1].strip();
                    List<String> values = values(session, sqlAndAnswer[0], headAndBody[0].contains("rowsort"));
                    String got = wanted.contains("hashing") ? hashed(values) : String.join("\n", values);
                    assertEquals(wanted, got, sqlAndAnswer[0]);
                    queries++;
                }
            }
        }
        assertEquals(1000, queries);
    }

    private static List<String> values(Session session, String sql, boolean sorted) {
        List<String[]> rows = new ArrayList<>();
        try (Result result = session.execute(sql)) {
            while (result.next()) {
                String[] row = new String[result.columns().size()];
                Arrays.setAll(row, i -> result.isNull(i) ? "NULL" : Long.toString(result.getLong(i)));
                rows.add(row);
            }
        }
        if (sorted) {
            rows.sort(Arrays::compare);
        }
        return rows.stream().flatMap(Arrays::stream).toList();
    }

    private static String hashed(List<String> values) throws NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("MD5");
        values.forEach(value -> digest.update((value + "\n").getBytes(UTF_8)));
        return values.size() + " values hashing to " + HexFormat.of().formatHex(digest.digest());
    }
}
