package io.kdb.api;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A few rows of every type, with deleted rows, keys, every kind of view and retained states. */
final class SmallDatabase {
    static final String DAMAGED = "XX001";

    private static final String ROWS = """
            CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG, lots INT, buy BOOLEAN, note VARCHAR,
                fee DECIMAL(10, 2), wide DECIMAL(38, 4), PRIMARY KEY (ts, sym)) TIMESERIES(ts) PARTITION BY DAY;
            CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, bid DOUBLE) TIMESERIES(ts) PARTITION BY DAY;
            CREATE TABLE names (sym SYMBOL PRIMARY KEY, name VARCHAR);
            CREATE MATERIALIZED VIEW bars AS
                SELECT ts, sym, last(px) AS close, sum(qty) AS volume FROM ticks SAMPLE BY 1d;
            CREATE MATERIALIZED VIEW totals REFRESH AUTO AS SELECT sym, sum(qty) AS qty FROM ticks GROUP BY sym;
            INSERT INTO ticks VALUES
                ('2026-03-01T10:00', 'A', 9.5, 1000, 1, true, 'gone', 0.5, 1),
                ('2026-03-02T10:00', 'A', 10.25, 1, 1, true, 'first', 0.10, 123456789012345678901234567890.1234),
                ('2026-03-02T10:01', 'B', 20.5, 2, NULL, false, NULL, 0.20, -1),
                ('2026-03-02T10:02', 'A', 10.75, 4, 3, NULL, 'né', NULL, NULL),
                ('2026-03-02T10:03', 'B', NULL, 8, 4, true, '', 0.40, 2),
                ('2026-03-02T10:04', 'A', 11, 512, 5, false, 'deleted', 0.50, 3),
                ('2026-03-03T10:00', 'A', 3.141592653589793, 16, 6, true, 'next', 0.60, 4),
                ('2026-03-03T10:01', 'C', 30, 32, 7, false, 'day', 0.70, 5);
            INSERT INTO quotes VALUES ('2026-03-02T09:59', 'A', 10), ('2026-03-02T10:00:30', 'B', 20);
            INSERT INTO names VALUES ('A', 'Acme'), ('B', 'Bolt');
            ALTER TABLE ticks DROP PARTITION LIST '2026-03-01';
            CHECKPOINT;
            DELETE FROM ticks WHERE note = 'deleted';
            CREATE VIEW buys AS SELECT * FROM ticks WHERE buy""";

    private SmallDatabase() {}

    static Path create(Path directory) {
        try (Database database = Database.open(directory);
                Session session = database.session()) {
            for (String statement : ROWS.split(";")) {
                session.execute(statement).close();
            }
        }
        return directory;
    }

    /** A statement's rows, each with its cells joined by spaces. */
    static List<String> rows(Session session, String sql) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(sql)) {
            while (result.hasRows() && result.next()) {
                StringJoiner cells = new StringJoiner(" ");
                for (int column = 0; column < result.columns().size(); column++) {
                    cells.add(String.valueOf(result.getString(column)));
                }
                rows.add(cells.toString());
            }
        }
        return rows;
    }

    /** All but the lock. */
    static List<Path> files(Path directory) {
        try (Stream<Path> paths = Files.walk(directory)) {
            return paths.filter(path -> Files.isRegularFile(path) && !path.endsWith("lock"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Changes a file in place, as a disk does, so that a mapping sees it too. Doing it again undoes it. */
    static void flip(Path file, long position) throws IOException {
        try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "rw")) {
            content.seek(position);
            int changed = content.read() ^ (1 << (position % Byte.SIZE));
            content.seek(position);
            content.write(changed);
        }
    }
}
