package io.kdb.bench;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.report.Conditions;
import io.kdb.bench.report.JsonReport;
import io.kdb.bench.report.Line;
import io.kdb.bench.report.TableReport;
import io.kdb.bench.work.Race;
import io.kdb.bench.work.Schedule;
import io.kdb.bench.work.Workload;
import io.kdb.bench.work.Workloads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The {@code kdb bench} command. */
@Command(
        name = "kdb bench",
        sortOptions = false,
        description = "Runs KDB beside QuestDB and DuckDB on the same data, and compares answers and times.")
public final class Main implements Callable<Integer> {
    private static final long FEWEST_ROWS = 1_000;

    private final CommandLine command;

    @Option(names = "--rows", paramLabel = "N", description = "Trades to generate (default: ${DEFAULT-VALUE}).")
    long rows = 50_000_000;

    @Option(names = "--only", paramLabel = "ID", split = ",", description = "Run only these workloads.")
    List<String> only = new ArrayList<>();

    @Option(names = "--json", paramLabel = "FILE", description = "Also write the results to this file.")
    @Nullable
    Path json;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Keep the peers' data here for later runs with the same --rows.")
    @Nullable
    Path dir;

    @Option(
            names = "--kdb",
            paramLabel = "FILE",
            description = "The kdb command to measure (default: this checkout's).")
    Path kdb = Path.of(System.getProperty("kdb.home", "."), "kdb");

    @Option(names = "--questdb-sync", description = "Make QuestDB sync its commits, as KDB does.")
    boolean questDbSyncs;

    @Option(names = "--quick", description = "Run each workload once, to compare the answers.")
    boolean quick;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private Main() {
        command = new CommandLine(this);
    }

    public static void main(String[] args) {
        // pgJDBC gives each session the zone of this JVM, and the queries mean UTC.
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new Main().command;
    }

    @Override
    public Integer call() {
        if (rows < FEWEST_ROWS) {
            throw new ParameterException(command, "--rows must be at least " + FEWEST_ROWS);
        }
        try (var workspace = new Workspace(dir);
                var lineup = new Lineup(workspace, command.getErr())) {
            List<Line> lines = run(workspace, lineup);
            return lines.stream().allMatch(line -> line.failures().isEmpty()) ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (IOException e) {
            command.getErr().println("kdb bench: " + e);
            return ExitCode.SOFTWARE;
        }
    }

    private List<Line> run(Workspace workspace, Lineup lineup) throws IOException {
        var market = new Market(rows);
        List<Workload> workloads = select(Workloads.all(market, workspace.scratch(), quick));
        var conditions = new Conditions(rows, Runtime.getRuntime().availableProcessors(), questDbSyncs, quick);
        List<Line> lines = new ArrayList<>();
        // Written before the first workload and after each: a bad path shows at once, and a stopped run keeps its part.
        save(conditions, lines);

        List<Entrant> entrants = lineup.enter(market, conditions, kdb);
        var table = new TableReport(command.getOut());
        table.begin(conditions);
        for (Workload workload : workloads) {
            lines.add(Race.run(workload, quick ? Schedule.ONCE : workload.schedule(), entrants));
            table.add(lines.getLast());
            save(conditions, lines);
        }
        table.end(lines, Workloads.headlineIds());
        return lines;
    }

    private List<Workload> select(List<Workload> all) {
        List<String> ids = all.stream().map(Workload::id).toList();
        for (String id : only) {
            if (!ids.contains(id)) {
                throw new ParameterException(
                        command, "There is no workload '" + id + "'. The ids are " + String.join(", ", ids) + ".");
            }
        }
        return all.stream()
                .filter(workload -> only.isEmpty() || only.contains(workload.id()))
                .toList();
    }

    private void save(Conditions conditions, List<Line> lines) throws IOException {
        if (json != null) {
            JsonReport.write(json, conditions, lines);
        }
    }
}
