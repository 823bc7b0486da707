package io.kdb.sql.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.KdbException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Generated queries on generated data give DuckDB's answers. {@code -Dkdb.queries=N -Dkdb.seed=S} runs the queries with
 * the seeds from S on. A query's seed also fixes its data, so any one of them can be run alone.
 */
class DuckDbAgreementTest {
    private static final int QUERIES_PER_DATASET = 100;
    private static final int MOST_FAULTS = 20;

    private enum Verdict {
        SAME_ROWS,
        BOTH_EMPTY,
        /** DuckDB contradicts itself, and gives KDB's answer with its optimizer off. */
        SAME_AS_UNOPTIMIZED_DUCKDB,
        DUCKDB_FAILED,
        FAULT
    }

    private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);

    @Test
    void generatedQueriesAgree() throws SQLException, IOException {
        long first = Long.getLong("kdb.seed", 0);
        int queries = Integer.getInteger("kdb.queries", 400);
        try (Engines engines = new Engines()) {
            Dataset data = null;
            for (long seed = first; seed < first + queries && count(Verdict.FAULT) < MOST_FAULTS; seed++) {
                if (data == null || seed % QUERIES_PER_DATASET == 0) {
                    data = new Dataset(~Math.floorDiv(seed, QUERIES_PER_DATASET));
                    engines.load(data);
                }
                counts.merge(judge(engines, data, seed), 1, Integer::sum);
            }
        }
        System.out.println("Queries from seed " + first + ": " + counts);
        assertThat(count(Verdict.FAULT)).as("faults, each printed above").isZero();
        assertThat(count(Verdict.DUCKDB_FAILED))
                .as("queries that DuckDB did not answer")
                .isLessThanOrEqualTo(queries / 100);
    }

    private int count(Verdict verdict) {
        return counts.getOrDefault(verdict, 0);
    }

    private static Verdict judge(Engines engines, Dataset data, long seed) throws SQLException, IOException {
        Query query = Queries.generate(seed, data.tables());
        Answer expected;
        try {
            expected = engines.duck(query);
        } catch (SQLException e) {
            System.out.println("DuckDB failed on seed " + seed + ": "
                    + e.getMessage().lines().findFirst().orElse(""));
            return Verdict.DUCKDB_FAILED;
        }
        Optional<String> fault = fault(engines, query, expected);
        if (fault.isEmpty()) {
            return expected.rows().isEmpty() ? Verdict.BOTH_EMPTY : Verdict.SAME_ROWS;
        }
        if (secondOpinion(engines, query)
                .filter(second -> fault(engines, query, second).isEmpty())
                .isPresent()) {
            return Verdict.SAME_AS_UNOPTIMIZED_DUCKDB;
        }
        report(seed, data, query, fault.get());
        return Verdict.FAULT;
    }

    private static Optional<String> fault(Engines engines, Query query, Answer expected) {
        try {
            return engines.kdb(query).difference(expected, query);
        } catch (KdbException e) {
            return Optional.of("KDB failed: " + e.getMessage());
        }
    }

    private static Optional<Answer> secondOpinion(Engines engines, Query query) throws SQLException {
        engines.optimizeDuck(false);
        try {
            return Optional.of(engines.duck(query));
        } catch (SQLException _) {
            return Optional.empty();
        } finally {
            engines.optimizeDuck(true);
        }
    }

    private static void report(long seed, Dataset data, Query query, String fault) throws IOException {
        Path file = Files.createDirectories(Path.of("target", "found")).resolve(seed + ".sql");
        Files.write(
                file,
                Stream.concat(data.steps().stream(), Stream.of(query.statement()))
                        .map(step -> step.equals(Dataset.CHECKPOINT) ? step.kdb() : step.kdb() + ";")
                        .toList());
        System.out.printf(
                "Seed %d: %s%n  KDB:    %s%n  DuckDB: %s%n  Replay: -Dtest=DuckDbAgreementTest -Dkdb.seed=%d -Dkdb.queries=1, or the script %s%n",
                seed, fault, query.statement().kdb(), query.statement().duck(), seed, file);
    }
}
