package io.kdb.sql.parse;

import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.PartitionUnit;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.syntax.TableStatement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements about tables. Each starts after its CREATE, ALTER or DROP. */
final class TableParser {
    private TableParser() {}

    static Name tableName(Tokens in) {
        return SchemaParser.ownName(in, "a table name");
    }

    static TableStatement create(Tokens in) {
        in.expect("TABLE");
        boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
        Name table = tableName(in);
        Options options = new Options(in);
        if (in.accept("(")) {
            ColumnsParser columns = new ColumnsParser(in);
            do {
                columns.element();
            } while (in.accept(","));
            in.expect(")");
            return columns.table(table, ifNotExists, options.read());
        }
        options.read();
        if (!in.accept("AS")) {
            throw in.expected("the columns in brackets, or AS and a query");
        }
        return new TableStatement.CreateTableAs(table, ifNotExists, QueryParser.query(in), options.read());
    }

    static TableStatement createIndex(Tokens in) {
        in.expect("CREATE");
        if (in.at("UNIQUE")) {
            throw in.unsupported("a unique index is not supported; give the table a PRIMARY KEY");
        }
        in.expect("INDEX");
        in.accept("IF", "NOT", "EXISTS");
        Name index = in.name("an index name");
        in.expect("ON");
        return new TableStatement.CreateIndex(index, tableName(in), in.columnNames());
    }

    static TableStatement drop(Tokens in) {
        in.expect("TABLE");
        boolean ifExists = in.accept("IF", "EXISTS");
        return new TableStatement.DropTable(tableName(in), ifExists, cascades(in));
    }

    /** Reads the end of a DROP. */
    static boolean cascades(Tokens in) {
        return !in.accept("RESTRICT") && in.accept("CASCADE");
    }

    static TableStatement truncate(Tokens in) {
        in.expect("TRUNCATE");
        in.accept("TABLE");
        return new TableStatement.Truncate(tableName(in));
    }

    static TableStatement rename(Tokens in) {
        in.expect("RENAME", "TABLE");
        Name table = tableName(in);
        in.expect("TO");
        return new TableStatement.RenameTable(table, tableName(in));
    }

    static TableStatement alter(Tokens in) {
        in.expect("TABLE");
        Name table = tableName(in);
        if (in.accept("ADD")) {
            return addColumn(in, table);
        }
        if (in.accept("DROP")) {
            return dropPart(in, table);
        }
        if (in.accept("RENAME", "TO")) {
            return new TableStatement.RenameTable(table, tableName(in));
        }
        if (in.accept("RENAME")) {
            in.accept("COLUMN");
            Name column = in.columnName();
            in.expect("TO");
            return new TableStatement.RenameColumn(table, column, in.columnName());
        }
        if (in.accept("SET", "TTL")) {
            return new TableStatement.SetTtl(table, SpanParser.ttl(in));
        }
        if (in.accept("SET", "KEY")) {
            return new TableStatement.SetKey(table, in.bracketed(in::columnName));
        }
        throw in.expected("ADD COLUMN, DROP COLUMN, RENAME COLUMN, RENAME TO, DROP PARTITION, SET TTL or SET KEY");
    }

    private static TableStatement addColumn(Tokens in, Name table) {
        in.accept("COLUMN");
        boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
        return new TableStatement.AddColumn(table, ifNotExists, new ColumnsParser(in).addedColumn());
    }

    private static TableStatement dropPart(Tokens in, Name table) {
        if (!in.accept("PARTITION")) {
            in.accept("COLUMN");
            boolean ifExists = in.accept("IF", "EXISTS");
            return new TableStatement.DropColumn(table, ifExists, in.columnName());
        }
        if (in.accept("LIST")) {
            return new TableStatement.DropPartitionList(table, in.list(() -> in.string("a partition's time")));
        }
        if (!in.accept("WHERE")) {
            throw in.expected("LIST or WHERE");
        }
        return new TableStatement.DropPartitionWhere(table, ExpressionParser.expression(in));
    }

    /** A table's options, in any order, and for CREATE TABLE AS on either side of the query. */
    private static final class Options {
        private final Tokens in;
        private @Nullable Name timeColumn;
        private @Nullable PartitionUnit partitionBy;
        private @Nullable Name key;
        private @Nullable Span ttl;
        private @Nullable List<Name> dedupKeys;

        Options(Tokens in) {
            this.in = in;
        }

        TableStatement.TableOptions read() {
            while (true) {
                if (in.acceptAny("TIMESERIES", "TIMESTAMP")) {
                    timeColumn = in.once("the time column", timeColumn, () -> in.bracketed(in::columnName));
                } else if (in.accept("PARTITION", "BY")) {
                    partitionBy = in.once("PARTITION BY", partitionBy, () -> in.oneOf(PartitionUnit.values()));
                } else if (in.accept("KEY")) {
                    key = in.once("KEY", key, () -> in.bracketed(in::columnName));
                } else if (ttl == null && in.accept("TTL")) {
                    ttl = SpanParser.ttl(in);
                } else if (in.acceptAny("DEDUP", "DEDUPLICATE")) {
                    in.expect("UPSERT", "KEYS");
                    dedupKeys = in.once("DEDUP", dedupKeys, in::columnNames);
                } else if (!in.accept("WAL") && !in.accept("BYPASS", "WAL")) {
                    return new TableStatement.TableOptions(
                            timeColumn, partitionBy, key, ttl, dedupKeys == null ? List.of() : dedupKeys);
                }
            }
        }
    }
}
