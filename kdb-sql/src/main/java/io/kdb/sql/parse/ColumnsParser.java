package io.kdb.sql.parse;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.TableStatement.ColumnSpec;
import io.kdb.sql.syntax.TableStatement.ForeignKeySpec;
import io.kdb.sql.syntax.TableStatement.OnDelete;
import io.kdb.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns and keys of one table. A key may be written on its column or on its own. */
final class ColumnsParser {
    private final Tokens in;
    private final List<ColumnSpec> columns = new ArrayList<>();
    private final List<ForeignKeySpec> foreignKeys = new ArrayList<>();
    private @Nullable List<Name> primaryKey;

    ColumnsParser(Tokens in) {
        this.in = in;
    }

    /** Reads one entry of the bracketed list. */
    void element() {
        skipConstraintName();
        if (in.accept("PRIMARY", "KEY")) {
            primaryKey = in.once("PRIMARY KEY", primaryKey, in::columnNames);
        } else if (in.accept("FOREIGN", "KEY")) {
            foreignKeys.add(references(in.columnNames()));
        } else if (in.at("UNIQUE", "(") || in.at("CHECK", "(")) {
            throw unsupportedConstraint();
        } else {
            columns.add(column());
        }
    }

    TableStatement table(Name name, boolean ifNotExists, TableStatement.TableOptions options) {
        if (columns.isEmpty()) {
            throw new SqlException(SqlState.INVALID_TABLE_DEFINITION, name.at(), "a table needs at least one column");
        }
        return new TableStatement.CreateTable(
                name,
                ifNotExists,
                List.copyOf(columns),
                primaryKey == null ? List.of() : primaryKey,
                List.copyOf(foreignKeys),
                options);
    }

    ColumnSpec addedColumn() {
        ColumnSpec column = column();
        if (primaryKey != null || !foreignKeys.isEmpty()) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    column.name().at(),
                    "ADD COLUMN cannot add a PRIMARY KEY or REFERENCES; keys are given in CREATE TABLE");
        }
        return column;
    }

    private ColumnSpec column() {
        Name name = in.columnName();
        TypeName type = TypeParser.type(in);
        boolean notNull = false;
        Expression defaultValue = null;
        Expression generated = null;
        while (true) {
            skipConstraintName();
            if (in.accept("NOT", "NULL")) {
                notNull = true;
            } else if (in.accept("DEFAULT")) {
                defaultValue = in.once("DEFAULT", defaultValue, () -> ExpressionParser.expression(in));
            } else if (in.accept("GENERATED")) {
                generated = in.once("GENERATED", generated, this::generated);
            } else if (in.accept("PRIMARY", "KEY")) {
                primaryKey = in.once("PRIMARY KEY", primaryKey, () -> List.of(name));
            } else if (in.at("REFERENCES")) {
                foreignKeys.add(references(List.of(name)));
            } else if (in.at("UNIQUE") || in.at("CHECK")) {
                throw unsupportedConstraint();
            } else if (!acceptWordWithoutEffect()) {
                return new ColumnSpec(name, type, notNull, defaultValue, generated);
            }
        }
    }

    /** NULL is the default, and QuestDB's hints for its dictionaries and indexes have nothing to tune here. */
    private boolean acceptWordWithoutEffect() {
        if (in.accept("COLLATE")) {
            SchemaParser.collation(in);
            return true;
        }
        if (in.accept("CAPACITY")) {
            in.integer("a capacity");
            return true;
        }
        return in.acceptAny("NULL", "INDEX", "CACHE", "NOCACHE");
    }

    private Expression generated() {
        in.expect("ALWAYS", "AS");
        Expression value = in.bracketed(() -> ExpressionParser.expression(in));
        in.accept("STORED");
        return value;
    }

    private ForeignKeySpec references(List<Name> own) {
        in.expect("REFERENCES");
        Name parent = TableParser.tableName(in);
        List<Name> parentColumns = in.optionalColumnNames();
        skipOnUpdate();
        OnDelete onDelete = in.accept("ON", "DELETE") ? action() : OnDelete.RESTRICT;
        skipOnUpdate();
        return new ForeignKeySpec(own, parent, parentColumns, onDelete);
    }

    private void skipOnUpdate() {
        Position at = in.position();
        if (in.accept("ON", "UPDATE") && action() != OnDelete.RESTRICT) {
            throw new SqlException(SqlState.FEATURE_NOT_SUPPORTED, at, "ON UPDATE can only be RESTRICT or NO ACTION");
        }
    }

    private OnDelete action() {
        if (in.accept("CASCADE")) {
            return OnDelete.CASCADE;
        }
        if (in.accept("SET", "NULL")) {
            return OnDelete.SET_NULL;
        }
        if (in.accept("RESTRICT") || in.accept("NO", "ACTION")) {
            return OnDelete.RESTRICT;
        }
        throw in.expected("CASCADE, SET NULL or RESTRICT");
    }

    private void skipConstraintName() {
        if (in.accept("CONSTRAINT")) {
            in.name("a constraint name");
        }
    }

    private SqlException unsupportedConstraint() {
        return in.unsupported(in.peek().keyword()
                + " is not supported; a table may have a PRIMARY KEY, DEDUP UPSERT KEYS, NOT NULL and REFERENCES");
    }
}
