package io.kdb.bench;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.report.Conditions;
import io.kdb.bench.report.JsonReport;
import io.kdb.bench.report.Line;
import io.kdb.bench.report.TableReport;
import io.kdb.bench.work.Race;
import io.kdb.bench.work.Run;
import io.kdb.bench.work.Schedule;
import io.kdb.bench.work.Suite;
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
    private final List<Line> lines = new ArrayList<>();

    @Option(names = "--rows", paramLabel = "N", description = "Trades to generate (default: ${DEFAULT-VALUE}).")
    long rows = 50_000_000;

    @Option(
            names = "--only",
            paramLabel = "ID",
            split = ",",
            description = "Run only these workloads or tables, such as vwap, queries, growth, thin or late.")
    List<String> only = new ArrayList<>();

    @Option(names = "--all", description = "Also run growth, thin and late, which each load data of their own.")
    boolean all;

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
        try (var workspace = new Workspace(dir)) {
            run(workspace);
            return lines.stream().allMatch(line -> line.failures().isEmpty()) ? ExitCode.OK : ExitCode.SOFTWARE;
        } catch (IOException e) {
            command.getErr().println("kdb bench: " + e);
            return ExitCode.SOFTWARE;
        }
    }

    private void run(Workspace workspace) throws IOException {
        var conditions = new Conditions(rows, Runtime.getRuntime().availableProcessors(), questDbSyncs, quick);
        var lineup = new Lineup(workspace, conditions, kdb, command.getErr());
        List<Run> runs = select(new Workloads(new Market(rows), workspace.scratch(), quick), lineup);
        // Written before the first workload and after each: a bad path shows at once, and a stopped run keeps its part.
        save(conditions);

        var report = new TableReport(command.getOut());
        report.begin(conditions);
        for (Run run : runs) {
            try {
                List<Entrant> entrants = run.products().stream()
                        .map(product -> lineup.entrant(product, run.market()))
                        .toList();
                for (Suite suite : run.suites()) {
                    race(suite, entrants, report, conditions);
                }
            } finally {
                lineup.dismiss();
            }
        }
    }

    private void race(Suite suite, List<Entrant> entrants, TableReport report, Conditions conditions)
            throws IOException {
        int first = lines.size();
        report.beginTable(suite.heading());
        for (Workload workload : suite.workloads()) {
            lines.add(Race.run(workload, quick ? Schedule.ONCE : workload.schedule(), entrants));
            report.add(lines.getLast());
            save(conditions);
        }
        report.endTable(lines.subList(first, lines.size()), suite.meanIds());
    }

    private List<Run> select(Workloads workloads, Lineup lineup) {
        List<Run> runs = new ArrayList<>(List.of(workloads.main()));
        if (all || !only.isEmpty()) {
            runs.addAll(workloads.variants(lineup));
        }
        if (only.isEmpty()) {
            return runs;
        }
        List<String> names = runs.stream()
                .flatMap(run -> run.suites().stream())
                .flatMap(Suite::names)
                .toList();
        for (String name : only) {
            if (!names.contains(name)) {
                throw new ParameterException(
                        command,
                        "There is no workload or table '" + name + "'. There are " + String.join(", ", names) + ".");
            }
        }
        return runs.stream()
                .map(run -> run.only(only))
                .filter(run -> !run.suites().isEmpty())
                .toList();
    }

    private void save(Conditions conditions) throws IOException {
        if (json != null) {
            JsonReport.write(json, conditions, lines);
        }
    }
}
