package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Select;
import io.kdb.sql.syntax.WindowSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The WINDOW clause of a SELECT. A definition may extend an earlier one. */
final class NamedWindows {
    private final Map<String, WindowSpec> specs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    NamedWindows(List<Select.NamedWindow> windows) {
        for (Select.NamedWindow window : windows) {
            if (specs.put(window.name().text(), resolve(window.spec())) != null) {
                throw new SqlException(
                        SqlState.WINDOWING_ERROR,
                        window.name().at(),
                        "window '" + window.name() + "' is defined twice");
            }
        }
    }

    /** The window with all that it takes from a named one. */
    WindowSpec resolve(WindowSpec spec) {
        Name name = spec.base();
        if (name == null) {
            return spec;
        }
        WindowSpec base = specs.get(name.text());
        if (base == null) {
            throw new SqlException(
                    SqlState.WINDOWING_ERROR,
                    name.at(),
                    "window '" + name + "' does not exist; define it with WINDOW " + name + " AS (...)");
        }
        refuseIf(!spec.partitionBy().isEmpty(), name, "PARTITION BY");
        refuseIf(!spec.orderBy().isEmpty() && !base.orderBy().isEmpty(), name, "ORDER BY");
        refuseIf(spec.frame() != null && base.frame() != null, name, "frame");
        return new WindowSpec(
                spec.at(),
                null,
                base.partitionBy(),
                spec.orderBy().isEmpty() ? base.orderBy() : spec.orderBy(),
                spec.frame() == null ? base.frame() : spec.frame());
    }

    private static void refuseIf(boolean overrides, Name name, String clause) {
        if (overrides) {
            throw new SqlException(
                    SqlState.WINDOWING_ERROR,
                    name.at(),
                    "the " + clause + " of window '" + name + "' cannot be changed here");
        }
    }
}
