package io.kdb.sql.lake;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Reads a lake with DuckDB, as the manual does. */
public final class LakeReader {
    private static final Connection DUCK = connect();

    private LakeReader() {}

    /** The rows of a table's folder in their sorted text, with bars between the values. None if it has no file. */
    public static List<String> read(Path table, String columns) {
        return files(table).isEmpty()
                ? List.of()
                : query("SELECT " + columns + " FROM " + source(table)).stream()
                        .sorted()
                        .toList();
    }

    static String source(Path table) {
        return "'" + table + "/**/*.parquet'";
    }

    /** The Parquet files under a folder, relative to it. */
    static List<String> files(Path folder) {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(folder)) {
            return all.map(file -> folder.relativize(file).toString())
                    .filter(name -> name.endsWith(".parquet"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static synchronized List<String> query(String sql) {
        try (Statement statement = DUCK.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    private static Connection connect() {
        Properties settings = new Properties();
        settings.setProperty("threads", "1");
        settings.setProperty("autoinstall_known_extensions", "false");
        try {
            return DriverManager.getConnection("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
