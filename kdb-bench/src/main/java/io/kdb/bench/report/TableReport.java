package io.kdb.bench.report;

import io.kdb.bench.engine.Product;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Prints a run as tables, a line as soon as it is measured. */
public final class TableReport {
    private final PrintWriter out;

    public TableReport(PrintWriter out) {
        this.out = out;
    }

    public void begin(Conditions conditions) {
        out.printf(
                Locale.ROOT,
                "%,d trades, %d threads each. Figures are medians; a ratio above 1 means KDB beats the best peer.%n",
                conditions.rows(),
                conditions.threads());
        conditions.notes().forEach(out::println);
        out.flush();
    }

    public void beginTable(String heading) {
        out.println();
        out.println(heading);
        row("id", "unit", Product::title, "ratio");
    }

    public void add(Line line) {
        OptionalDouble ratio = line.ratio();
        row(
                line.id(),
                line.unit().label(),
                cells(line, measured -> figure(measured.median())),
                ratio.isPresent() ? figure(ratio.getAsDouble()) : "-");
        if (line.unit() == Unit.LATENCY) {
            row("  p99", line.unit().label(), cells(line, measured -> figure(measured.p99())), "");
            row("  stale", "reads", cells(line, measured -> measured.staleRounds() + "/" + measured.rounds()), "");
        } else if (line.unit() == Unit.TAIL_LATENCY) {
            row("  p99", line.unit().label(), cells(line, measured -> figure(measured.p99())), "");
            row("  p99.9", line.unit().label(), cells(line, measured -> figure(measured.p999())), "");
        }
    }

    /** Prints the geometric mean of those of the named ratios that exist, and the reason for each failure. */
    public void endTable(List<Line> lines, List<String> meanIds) {
        double[] logs = lines.stream()
                .filter(line -> meanIds.contains(line.id()))
                .flatMapToDouble(line -> line.ratio().stream())
                .map(Math::log)
                .toArray();
        if (logs.length > 0) {
            double mean = Math.exp(Arrays.stream(logs).sum() / logs.length);
            out.println("Geometric mean over " + logs.length + " of the " + meanIds.size() + " queries from "
                    + meanIds.getFirst() + " to " + meanIds.getLast() + ": " + figure(mean));
        }
        for (Line line : lines) {
            line.failures()
                    .forEach((product, failed) ->
                            out.println("FAILED " + line.id() + " on " + product.title() + ": " + failed.reason()));
        }
        out.flush();
    }

    private static Function<Product, String> cells(Line line, Function<Outcome.Measured, String> text) {
        return product -> switch (line.outcomes().get(product)) {
            case Outcome.Measured measured -> text.apply(measured);
            case Outcome.Failed _ -> "FAILED";
            case Outcome.Unable _ -> "-";
            case null -> "-";
        };
    }

    private void row(String id, String unit, Function<Product, String> cell, String ratio) {
        var row = new StringBuilder(String.format("%-21s %-9s", id, unit));
        for (Product product : Product.values()) {
            row.append(String.format(" %11s", cell.apply(product)));
        }
        out.println(row.append(String.format(" %8s", ratio)).toString().stripTrailing());
        out.flush();
    }

    private static String figure(double value) {
        int decimals = value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }
}
