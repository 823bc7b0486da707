package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Query;
import io.kdb.sql.syntax.WriteStatement;
import java.util.List;

/** INSERT, UPDATE and DELETE. */
final class WriteParser {
    private WriteParser() {}

    static WriteStatement insert(Tokens in) {
        in.expect("INSERT", "INTO");
        Name table = TableParser.tableName(in);
        boolean namesColumns = in.at("(") && !in.peek(1).is("(") && !QueryParser.startsQuery(in.peek(1));
        List<Name> columns = namesColumns ? in.columnNames() : List.of();
        Query source = QueryParser.query(in);
        return last(in, new WriteStatement.Insert(table, columns, source, in.at("ON") ? onConflict(in) : null));
    }

    static WriteStatement update(Tokens in) {
        in.expect("UPDATE");
        Name table = TableParser.tableName(in);
        Name alias = in.at("SET") ? null : AliasParser.optionalName(in);
        List<WriteStatement.Assignment> assignments = assignments(in);
        if (in.at("FROM")) {
            throw in.unsupported("UPDATE ... FROM is not supported; read the other table in a subquery");
        }
        return last(in, new WriteStatement.Update(table, alias, assignments, SelectParser.condition(in, "WHERE")));
    }

    static WriteStatement delete(Tokens in) {
        in.expect("DELETE", "FROM");
        Name table = TableParser.tableName(in);
        Name alias = AliasParser.optionalName(in);
        if (in.at("USING")) {
            throw in.unsupported("DELETE ... USING is not supported; read the other table in a subquery");
        }
        return last(in, new WriteStatement.Delete(table, alias, SelectParser.condition(in, "WHERE")));
    }

    private static WriteStatement last(Tokens in, WriteStatement statement) {
        if (in.at("RETURNING")) {
            throw in.unsupported("RETURNING is not supported");
        }
        return statement;
    }

    private static WriteStatement.OnConflict onConflict(Tokens in) {
        Position at = in.position();
        in.expect("ON", "CONFLICT");
        List<Name> key = in.optionalColumnNames();
        in.expect("DO");
        if (in.accept("NOTHING")) {
            return new WriteStatement.OnConflict(at, key, List.of(), null);
        }
        if (!in.accept("UPDATE")) {
            throw in.expected("NOTHING or UPDATE");
        }
        return new WriteStatement.OnConflict(at, key, assignments(in), SelectParser.condition(in, "WHERE"));
    }

    private static List<WriteStatement.Assignment> assignments(Tokens in) {
        in.expect("SET");
        return in.list(() -> {
            Name column = in.columnName();
            in.expect("=");
            return new WriteStatement.Assignment(column, ExpressionParser.valueOrDefault(in));
        });
    }
}
