package io.kdb.sql.syntax;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The options of COPY, with the defaults filled in. The three characters are ASCII.
 *
 * @param forced the columns to which each option that was given applies; none means all
 */
public record CopyFormat(
        Kind kind,
        Header header,
        char delimiter,
        String nullText,
        char quote,
        char escape,
        Map<Force, List<Name>> forced) {
    public enum Kind {
        TEXT,
        CSV,
        BINARY
    }

    /** Whether a line of names comes first. MATCH also checks them. */
    public enum Header {
        FALSE,
        TRUE,
        MATCH
    }

    /** What CSV does against its rule, which is that NULL has no quotes and a value only those that it needs. */
    public enum Force {
        FORCE_QUOTE,
        FORCE_NOT_NULL,
        FORCE_NULL
    }

    /** For each of the columns that are copied, whether an option applies to it. */
    public boolean[] forced(Force option, List<String> columns) {
        boolean[] applies = new boolean[columns.size()];
        List<Name> names = forced.getOrDefault(option, List.of());
        Arrays.fill(applies, names.isEmpty() && forced.containsKey(option));
        for (Name name : names) {
            int column = IntStream.range(0, applies.length)
                    .filter(i -> name.matches(columns.get(i)))
                    .findFirst()
                    .orElseThrow(() -> new SqlException(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            name.at(),
                            option + " names column '" + name + "', which is not copied"));
            applies[column] = true;
        }
        return applies;
    }
}
