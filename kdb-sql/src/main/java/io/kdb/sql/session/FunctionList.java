package io.kdb.sql.session;

import io.kdb.sql.aggregate.AggregateFunction;
import io.kdb.sql.aggregate.Aggregates;
import io.kdb.sql.bind.SetFunction;
import io.kdb.sql.function.Functions;
import io.kdb.sql.function.SqlFunction;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.window.WindowFunction;
import io.kdb.sql.window.WindowFunctions;
import io.kdb.store.column.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The rows of {@code functions()}, straight from the registries. The manual's list is made from them too. */
final class FunctionList {
    private FunctionList() {}

    static Plan plan(List<SqlFunction> ofCatalog) {
        Listing columns = new Listing();
        Stream.of("name", "kind", "signatures", "aliases", "help")
                .forEach(name -> columns.column(name, DataType.STRING));
        return columns.plan("functions()", listing -> fill(listing, ofCatalog));
    }

    private static void fill(Listing listing, List<SqlFunction> ofCatalog) {
        for (SqlFunction function : Stream.concat(Functions.all().stream(), ofCatalog.stream())
                .sorted(Comparator.comparing(SqlFunction::name))
                .toList()) {
            String kind = Character.isLetter(function.name().charAt(0)) ? "scalar" : "operator";
            List<String> aliases = function.names().subList(1, function.names().size());
            listing.row(
                    function.name(),
                    kind,
                    String.join("; ", function.usages()),
                    aliases.isEmpty() ? null : String.join(", ", aliases),
                    function.help());
        }
        for (AggregateFunction function : Aggregates.all()) {
            listing.row(function.name(), "aggregate", function.signature(), null, function.help());
        }
        for (SetFunction function : SetFunction.values()) {
            listing.row(function.sqlName(), "set", function.signature(), null, function.help());
        }
        for (WindowFunction function : WindowFunctions.all()) {
            listing.row(function.name(), "window", function.signature(), null, function.help());
        }
    }
}
