package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.FromItem;
import io.kdb.store.schema.NamedList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one table, subquery or function.
 *
 * @param qualifier the name before the dot in {@code t.price}; a subquery without an alias has none
 * @param label what messages call it, such as {@code table 'ticks'}
 */
record Source(@Nullable String qualifier, String label, List<Field> fields) {
    Source {
        fields = NamedList.of(fields, Field::name);
    }

    List<Field> fieldsNamed(String name) {
        NamedList<Field> all = NamedList.of(fields, Field::name);
        List<Field> found = new ArrayList<>(1);
        for (int i = all.find(name, 0); i != NamedList.ABSENT; i = all.find(name, i + 1)) {
            found.add(all.get(i));
        }
        return found;
    }

    Source named(String alias) {
        return new Source(alias, label, fields);
    }

    /** The source under an alias, which may also rename its first columns. */
    Source as(FromItem.@Nullable Alias alias) {
        if (alias == null) {
            return this;
        }
        if (alias.columns().size() > fields.size()) {
            throw new SqlException(
                    SqlState.INVALID_COLUMN_REFERENCE,
                    alias.name().at(),
                    "'%s' names %d columns, but %s has only %d"
                            .formatted(alias.name(), alias.columns().size(), label, fields.size()));
        }
        List<Field> renamed = new ArrayList<>(fields);
        for (int i = 0; i < alias.columns().size(); i++) {
            renamed.set(
                    i, new Field(alias.columns().get(i).text(), fields.get(i).variable()));
        }
        return new Source(alias.name().text(), label, renamed);
    }

    String describe() {
        return fields.stream().map(Field::name).collect(Collectors.joining(" ", label + " has: ", ""));
    }
}
