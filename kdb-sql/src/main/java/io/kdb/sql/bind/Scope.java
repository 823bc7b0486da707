package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Select;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns that an expression can name in its own query. */
record Scope(List<Source> sources) {
    static final Scope EMPTY = new Scope(List.of());

    static Scope of(Source source) {
        return new Scope(List.of(source));
    }

    /** The source of a scope that has just one, as that of a table or of a query's result has. */
    Source only() {
        if (sources.size() != 1) {
            throw new IllegalStateException("a scope of " + sources.size() + " sources");
        }
        return sources.getFirst();
    }

    /** The columns that a bare name can mean. */
    List<Field> fields() {
        return sources.stream()
                .flatMap(source -> source.fields().stream())
                .filter(field -> !field.needsQualifier())
                .toList();
    }

    /** What {@code *} or {@code t.*} stands for. */
    List<Field> expand(Select.Star star) {
        List<Source> chosen = matching(star.qualifier());
        if (chosen.isEmpty()) {
            throw star.qualifier() == null
                    ? new SqlException(SqlState.SYNTAX_ERROR, star.at(), "SELECT * needs a FROM")
                    : unknownSource(star.qualifier(), star.at());
        }
        return star.qualifier() == null ? fields() : chosen.getFirst().fields();
    }

    Field resolve(Expression.ColumnName column) {
        Field field = find(column);
        if (field != null) {
            return field;
        }
        List<Source> searched = matching(column.qualifier());
        if (searched.isEmpty() && column.qualifier() != null) {
            throw unknownSource(column.qualifier(), column.at());
        }
        String known = searched.isEmpty()
                ? "no table is read here; text goes in single quotes"
                : searched.stream().map(Source::describe).collect(Collectors.joining("; "));
        throw new SqlException(
                SqlState.UNDEFINED_COLUMN, column.at(), "unknown column '" + column.name() + "' (" + known + ")");
    }

    @Nullable
    Field find(Expression.ColumnName column) {
        List<Source> searched = matching(column.qualifier());
        Field found = null;
        for (Source source : searched) {
            for (Field field : source.fieldsNamed(column.name())) {
                if (field.needsQualifier() && column.qualifier() == null) {
                    continue;
                }
                if (found != null) {
                    throw new SqlException(
                            SqlState.AMBIGUOUS_COLUMN,
                            column.at(),
                            "column '" + column.name() + "' is ambiguous: more than one column has that name");
                }
                found = field;
            }
        }
        return found;
    }

    /** Whether a name's qualifier is one of these sources, so that it cannot mean a column of an outer query. */
    boolean claims(Expression.ColumnName column) {
        return column.qualifier() != null && !matching(column.qualifier()).isEmpty();
    }

    private List<Source> matching(@Nullable String qualifier) {
        return qualifier == null
                ? sources
                : sources.stream()
                        .filter(source -> qualifier.equalsIgnoreCase(source.qualifier()))
                        .toList();
    }

    private SqlException unknownSource(String qualifier, Position at) {
        String known =
                sources.stream().map(Source::qualifier).filter(Objects::nonNull).collect(Collectors.joining(" "));
        return new SqlException(
                SqlState.UNDEFINED_TABLE,
                at,
                "unknown table or alias '" + qualifier + "'" + (known.isEmpty() ? "" : " (FROM has: " + known + ")"));
    }
}
