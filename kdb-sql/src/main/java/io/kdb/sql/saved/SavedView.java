package io.kdb.sql.saved;

import io.kdb.sql.access.Accounts;
import io.kdb.sql.error.StoredText;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.store.table.Snapshot;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a plain or a cached view. The store keeps it as a property under the view's name:
 *
 * <pre>mode, space, nanoseconds of its definition, space, length of its name, space, name, query</pre>
 *
 * @param sql the query as KDB prints it; the positions in its errors refer to this text
 */
public record SavedView(String name, Mode mode, long definedNanos, String sql) {
    /** When a view's query runs. The names are stored. */
    public enum Mode {
        PLAIN,
        CACHED,
        CACHED_ON_COMMIT
    }

    public static @Nullable SavedView find(Snapshot snapshot, String name) {
        String stored = snapshot.properties().get(name);
        return stored == null || name.equals(Accounts.PROPERTY)
                ? null
                : StoredText.decode("view '" + name + "'", stored, SavedView::decode);
    }

    /** Every view, by name. */
    public static List<SavedView> all(Snapshot snapshot) {
        return snapshot.properties().keySet().stream()
                .flatMap(name -> Stream.ofNullable(find(snapshot, name)))
                .toList();
    }

    public boolean isCached() {
        return mode != Mode.PLAIN;
    }

    /** The statement that creates this view. */
    public String statement() {
        return Printer.print(new ViewStatement.CreateView(
                Name.of(name), false, false, isCached(), mode == Mode.CACHED_ON_COMMIT, query()));
    }

    public Query query() {
        return StoredText.decode("view '" + name + "'", sql, Parser::query);
    }

    String encode() {
        return mode + " " + definedNanos + " " + name.length() + " " + name + sql;
    }

    private static SavedView decode(String stored) {
        String[] fields = stored.split(" ", 4);
        int nameLength = Integer.parseInt(fields[2]);
        return new SavedView(
                fields[3].substring(0, nameLength),
                Mode.valueOf(fields[0]),
                Long.parseLong(fields[1]),
                fields[3].substring(nameLength));
    }
}
