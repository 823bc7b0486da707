package io.kdb.sql.lake;

import io.kdb.sql.columnar.Times;
import io.kdb.store.io.Disk;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A server with the table ticks, whose rows are told apart by their quantity. */
abstract class LakeCase {
    static final String TICKS = "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts)";
    static final String BARS = "CREATE MATERIALIZED VIEW bars PARTITION BY DAY AS"
            + " SELECT ts, sym, sum(qty) AS qty FROM ticks SAMPLE BY 1d";

    @TempDir
    Path folder;

    Path lake;
    LakeServer server;

    /** Hears the name and the path of each call on the lake, before it is made. */
    volatile BiConsumer<String, Path> onCall = (_, _) -> {};

    @BeforeEach
    void start() {
        lake = folder.resolve("lake");
        server = new LakeServer(folder.resolve("db"), watchedDisk()).exportTo(lake, "main", Times.MICROS);
        server.run(TICKS);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    /** The statement that adds a tick on a day of March. */
    static String tick(int day, int qty) {
        return "INSERT INTO ticks (ts, sym, qty) VALUES ('2026-03-%02dT10:00Z', 'A', %d)".formatted(day, qty);
    }

    static String dayFolder(int day) {
        return "kdb_server=main/kdb_day=2026-03-%02d/".formatted(day);
    }

    List<String> inLake(String table) {
        return LakeReader.read(lake.resolve(table), "qty");
    }

    List<String> inTable(String table) {
        return server.rows("SELECT qty FROM " + table + " ORDER BY qty");
    }

    Disk watchedDisk() {
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, (_, method, arguments) -> {
                    if (arguments[0] instanceof Path path && path.startsWith(lake)) {
                        onCall.accept(method.getName(), path);
                    }
                    try {
                        return method.invoke(Disk.local(), arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
