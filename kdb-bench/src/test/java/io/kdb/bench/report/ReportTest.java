package io.kdb.bench.report;

import static io.kdb.bench.engine.Product.DUCKDB;
import static io.kdb.bench.engine.Product.KDB;
import static io.kdb.bench.engine.Product.QUESTDB;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final Line WIN = line("vwap", Unit.MILLISECONDS, measured(1), measured(8), measured(20));
    private static final Line LOSS = line("scan", Unit.MILLISECONDS, measured(4), new Outcome.Unable(), measured(2));
    private static final Line FAILURE =
            line("asof", Unit.MILLISECONDS, new Outcome.Failed("no memory"), measured(1), measured(2));

    @Test
    void theRatioIsAgainstTheBestPeer() {
        assertThat(WIN.ratio()).hasValue(8);
        assertThat(LOSS.ratio()).hasValue(0.5);
        assertThat(line("csv", Unit.ROWS_PER_SECOND, measured(30), measured(5), measured(10))
                        .ratio())
                .hasValue(3);
        assertThat(line("top_n", Unit.MILLISECONDS, measured(1), measured(9), new Outcome.Failed("x"))
                        .ratio())
                .isEmpty();
    }

    @Test
    void theTableSaysWhatTheMeanCoversAndWhatFailed() {
        var text = new StringWriter();
        var table = new TableReport(new PrintWriter(text));
        table.add(FAILURE);
        table.endTable(List.of(WIN, LOSS, FAILURE), List.of("vwap", "scan", "asof"));

        assertThat(text.toString()).isEqualToIgnoringWhitespace("""
                asof ms FAILED 1.00 2.00 -
                Geometric mean over 2 of the 3 queries from vwap to asof: 2.00
                FAILED asof on KDB: no memory
                """);
    }

    @Test
    void jsonHasNullForAMissingFigure(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("run.json");
        JsonReport.write(file, new Conditions(1_000, 2, false, false), List.of(LOSS, FAILURE));

        assertThat(Files.readString(file)).containsIgnoringWhitespaces("\"rows\": 1000", """
                "results": [
                  {"id": "scan", "unit": "ms", "kdb": 4.0, "questdb": null, "duckdb": 2.0, "ratio": 0.5},
                  {"id": "asof", "unit": "ms", "kdb": null, "questdb": 1.0, "duckdb": 2.0, "ratio": null,
                   "errors": {"kdb": "no memory", "questdb": null, "duckdb": null}}]
                """);
    }

    private static Line line(String id, Unit unit, Outcome kdb, Outcome questDb, Outcome duckDb) {
        return new Line(id, unit, Map.of(KDB, kdb, QUESTDB, questDb, DUCKDB, duckDb));
    }

    private static Outcome measured(double value) {
        return Outcome.Measured.of(new double[] {value}, 0);
    }
}
