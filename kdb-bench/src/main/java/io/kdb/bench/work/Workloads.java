package io.kdb.bench.work;

import io.kdb.bench.data.Market;
import io.kdb.bench.engine.Entrant;
import io.kdb.bench.engine.Product;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The whole benchmark, in the order to run it: workloads that add trades come late in their run, and those that restart a
 * server last.
 *
 * @param importFolder where the files to be loaded, and exported ones, are written
 */
public record Workloads(Market market, Path importFolder, boolean quick) {
    private static final List<Product> ALL = List.of(Product.values());
    /** The thin and the late market have this share of the trades. */
    private static final int VARIANT_DIVISOR = 5;

    /** All products on the plain market. */
    public Run main() {
        return new Run(market, ALL, List.of(queries(), desk(), writes(), starts()));
    }

    /** The runs on other markets. */
    public List<Run> variants(Entrant.Source entrants) {
        return List.of(
                growth(entrants),
                variant(Market.Kind.THIN, "50,000 thin symbols"),
                variant(Market.Kind.LATE, "A tenth of the rows late"));
    }

    private static Suite queries() {
        List<Workload> all = new ArrayList<>(Queries.headline());
        all.addAll(List.of(Queries.slice(), Queries.daily(), new ViewGain(), new Fetch()));
        return new Suite("queries", "Queries", all, headlineIds(""));
    }

    private static Suite desk() {
        List<Workload> all = DeskQueries.all();
        return new Suite(
                "desk", "Desk queries", all, all.stream().map(Workload::id).toList());
    }

    private Suite writes() {
        List<Workload> all = List.of(
                new Disk(market),
                new CsvLoad(market, importFolder),
                new Export(importFolder),
                Write.plain(market),
                Write.withViews(market),
                new ViewBuild(),
                TickToCandle.inOrder(),
                TickToCandle.late(),
                HistoryCost.ofChain(),
                HistoryCost.ofEma(),
                TicksUnderLoad.of(market, quick),
                Write.synced(market));
        return new Suite("writes", "Writing and views", all, List.of());
    }

    private static Suite starts() {
        List<Workload> all = List.of(Start.untilFirstAnswer(), Start.smallQuery(), Start.largeQuery());
        return new Suite("starts", "A new process", all, List.of());
    }

    private Run growth(Entrant.Source entrants) {
        List<Workload> all = new ArrayList<>();
        briefQueries().forEach(query -> all.add(new Growth(query, query, market, entrants)));
        TickToCandle tick = TickToCandle.inOrder();
        all.add(new Growth(tick, tick, market, entrants));
        Start start = Start.untilFirstAnswer();
        all.add(new Growth(start, start.query(), market, entrants));
        var suite = new Suite(
                "growth", "Growth: the time with 100 days as a multiple of the time with ten", all, List.of());
        return new Run(market, List.of(Product.KDB), List.of(suite));
    }

    private Run variant(Market.Kind kind, String title) {
        var variant = new Market(market.tradeCount() / VARIANT_DIVISOR, kind);
        String name = kind.name().toLowerCase(Locale.ROOT);
        List<Renamed> all = Stream.concat(
                        briefQueries(),
                        Stream.of(new Disk(variant), new CsvLoad(variant, importFolder), Write.plain(variant)))
                .map(work -> new Renamed(name + "." + work.id(), work))
                .toList();
        String heading = String.format(Locale.ROOT, "%s, in %,d trades", title, variant.tradeCount());
        return new Run(variant, ALL, List.of(new Suite(name, heading, all, headlineIds(name + "."))));
    }

    private static Stream<Query> briefQueries() {
        return Stream.concat(Queries.headline().stream(), Stream.of(Queries.slice()))
                .map(Query::brief);
    }

    private static List<String> headlineIds(String prefix) {
        return Queries.headline().stream().map(query -> prefix + query.id()).toList();
    }
}
