package io.kdb.sql.file.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.api.Database;
import io.kdb.api.ImportOptions;
import io.kdb.api.ImportReport;
import io.kdb.api.KdbException;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Has DuckDB write Parquet, and imports it into the table {@code t}. */
abstract class Imports {
    static final ImportOptions INTO_T = ImportOptions.into("t");
    static final Path COMMITTED = Path.of("src/test/resources/parquet");

    final Database database = Database.temporary(Settings.defaults());
    final Session session = database.session();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        database.close();
    }

    Path write(String query) {
        return write("f.parquet", query, "");
    }

    /** Each of the options of {@code COPY} follows a comma. */
    Path write(String name, String query, String options) {
        Path file = folder.resolve(name);
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false; SET threads = 1");
            statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + options + ")");
            return file;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    ImportReport load(Path file) {
        return load(file, INTO_T);
    }

    ImportReport load(Path file, ImportOptions options) {
        return session.importFile(file, options);
    }

    AbstractStringAssert<?> refusal(Path file) {
        return refusal(file, INTO_T);
    }

    /** The message of an import that must fail, and must leave the tables as they were. */
    AbstractStringAssert<?> refusal(Path file, ImportOptions options) {
        List<String> before = state();
        AbstractStringAssert<?> message = assertThatThrownBy(() -> load(file, options))
                .isInstanceOf(KdbException.class)
                .message();
        assertThat(state()).isEqualTo(before);
        return message;
    }

    static String columns(ImportReport report) {
        return report.columns().stream()
                .map(column -> column.name() + " " + column.typeName())
                .collect(Collectors.joining(", "));
    }

    List<String> rows() {
        return rows("SELECT * FROM t");
    }

    List<String> rows(String query) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(query)) {
            while (result.next()) {
                rows.add(IntStream.range(0, result.columns().size())
                        .mapToObj(column -> String.valueOf(result.getObject(column)))
                        .collect(Collectors.joining("|")));
            }
        }
        return rows;
    }

    String definition() {
        return rows("SHOW CREATE TABLE t").getFirst();
    }

    private List<String> state() {
        return rows("SHOW TABLES").isEmpty() ? List.of("no table") : rows();
    }
}
