package io.kdb.bench.work;

import io.kdb.bench.engine.Answer;
import io.kdb.bench.engine.DuckDbEngine;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Folders;
import io.kdb.bench.engine.KdbEngine;
import io.kdb.bench.report.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Writes all trades as one Parquet file, by symbol and time. DuckDB reads each file back for the answer. */
record Export(Path folder) implements Workload {
    private static final int OUT_OF_ORDER = 2;

    private interface Writer {
        void write(Path file) throws Exception;
    }

    @Override
    public String id() {
        return "export";
    }

    @Override
    public Unit unit() {
        return Unit.MILLISECONDS;
    }

    @Override
    public Schedule schedule() {
        return Schedule.BULK;
    }

    @Override
    public Optional<Trial> prepare(Entrant.Ready entrant) throws Exception {
        return switch (entrant.engine()) {
            case KdbEngine kdb -> {
                Path own = Files.createTempDirectory(folder, "export");
                kdb.copyTo(own.resolve("db"));
                yield Optional.of(new Exports(own, file -> kdb.exportTrades(own.resolve("db"), file)));
            }
            case DuckDbEngine duck ->
                Optional.of(new Exports(Files.createTempDirectory(folder, "export"), duck::exportTrades));
            default -> Optional.empty();
        };
    }

    private record Exports(Path folder, Writer writer) implements Trial {
        @Override
        public Sample run() throws Exception {
            Path file = folder.resolve("trades.parquet");
            long start = System.nanoTime();
            writer.write(file);
            double millis = Trial.millisSince(start);
            try (var reader = new DuckDbEngine(folder, Runtime.getRuntime().availableProcessors())) {
                Answer digest = reader.digestOfExport(file);
                if (digest.number(OUT_OF_ORDER) > 0) {
                    throw new IOException(digest.number(OUT_OF_ORDER) + " exported trades are out of order");
                }
                return new Sample(millis, digest);
            } finally {
                Files.delete(file);
            }
        }

        @Override
        public void finish() throws IOException {
            Folders.delete(folder);
        }
    }
}
