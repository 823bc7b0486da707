package io.kdb.sql.constraint;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.error.StoredText;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.TableStatement.ColumnSpec;
import io.kdb.sql.syntax.TableStatement.ForeignKeySpec;
import io.kdb.sql.syntax.TableStatement.OnDelete;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table's constraints, read from and written to its schema's attributes. Callers name a column by its index. The
 * attributes name columns and tables by their ids, so renaming either changes none of them.
 *
 * <pre>
 * notNull.ID       empty
 * default.ID       an expression
 * generated.ID     an expression, in which each column's name is its id
 * primaryKey       ID,ID,...
 * dedupKeys        ID,ID,...
 * foreignKey.N     ID,ID,... PARENT ACTION       N counts from 0
 * </pre>
 */
public final class TableConstraints {
    private static final String NOT_NULL = "notNull.";
    private static final String DEFAULT = "default.";
    private static final String GENERATED = "generated.";
    private static final String PRIMARY_KEY = "primaryKey";
    private static final String DEDUP_KEYS = "dedupKeys";
    private static final String FOREIGN_KEY = "foreignKey.";

    private final TableSchema schema;

    private TableConstraints(TableSchema schema) {
        this.schema = schema;
    }

    public static TableConstraints of(TableSchema schema) {
        return new TableConstraints(schema);
    }

    /** The schema that holds these constraints. */
    public TableSchema schema() {
        return schema;
    }

    /** Whether a column refuses NULL: because it says so, or as the time column or a part of the primary key. */
    public boolean isNotNull(int column) {
        return column == schema.timeColumn()
                || attribute(NOT_NULL, column) != null
                || primaryKey().contains(column);
    }

    public @Nullable Expression defaultOf(int column) {
        String text = attribute(DEFAULT, column);
        return text == null ? null : expression(text);
    }

    public boolean isGenerated(int column) {
        return attribute(GENERATED, column) != null;
    }

    /** What a generated column holds, in the names that the columns have now. */
    public @Nullable Expression generated(int column) {
        String text = attribute(GENERATED, column);
        return text == null ? null : Parser.expression(Printer.print(expression(text), id -> nameOf(indexOf(id))));
    }

    /** The columns in which no two rows are alike: the primary key or the DEDUP keys. Empty if there are none. */
    public List<Integer> key() {
        return indexes(schema.attributes().get(deduplicates() ? DEDUP_KEYS : PRIMARY_KEY));
    }

    public List<Integer> primaryKey() {
        return indexes(schema.attributes().get(PRIMARY_KEY));
    }

    /** Whether what may be written depends on other rows. */
    public boolean hasKeys() {
        return !key().isEmpty() || foreignKey(0) != null;
    }

    /** Whether a row that does not mention a column gets a value there. */
    public boolean fills(int column) {
        return attribute(DEFAULT, column) != null || isGenerated(column);
    }

    /** Whether a row with a repeated {@link #key} replaces the earlier one. */
    public boolean deduplicates() {
        return schema.attributes().containsKey(DEDUP_KEYS);
    }

    public List<ForeignKey> foreignKeys() {
        List<ForeignKey> keys = new ArrayList<>();
        for (String text = foreignKey(0); text != null; text = foreignKey(keys.size())) {
            keys.add(StoredText.decode("a foreign key", text, this::decodeForeignKey));
        }
        return keys;
    }

    /** A column as CREATE TABLE would declare it. */
    public ColumnSpec columnSpec(int column) {
        ColumnSchema stored = schema.columns().get(column);
        return new ColumnSpec(
                Name.of(stored.name()),
                Parser.type(stored.type().toString()),
                attribute(NOT_NULL, column) != null,
                defaultOf(column),
                generated(column));
    }

    public List<Name> primaryKeyNames() {
        return names(primaryKey());
    }

    public List<Name> dedupKeyNames() {
        return deduplicates() ? names(key()) : List.of();
    }

    /** A table's foreign keys as CREATE TABLE would declare them. */
    public static List<ForeignKeySpec> foreignKeySpecs(Table table, Snapshot snapshot) {
        TableConstraints child = of(table.schema());
        List<ForeignKeySpec> specs = new ArrayList<>();
        for (ForeignKey key : child.foreignKeys()) {
            TableConstraints parent = of(key.parent(snapshot, table).schema());
            specs.add(new ForeignKeySpec(
                    child.names(key.columns()),
                    Name.of(parent.schema.name()),
                    parent.names(parent.key()),
                    key.onDelete()));
        }
        return specs;
    }

    /** The attributes that the table has once a column is dropped. Refuses if a key or another column needs it. */
    public Map<String, String> attributesWithout(int column) {
        if (key().contains(column)) {
            throw needed(column, deduplicates() ? "it is one of the DEDUP keys" : "it is part of the primary key");
        }
        if (foreignKeys().stream().anyMatch(key -> key.columns().contains(column))) {
            throw needed(column, "it is part of a foreign key");
        }
        for (int other = 0; other < schema.columns().size(); other++) {
            Expression value = generated(other);
            if (value != null && reads(value, nameOf(column))) {
                throw needed(column, "column '" + nameOf(other) + "' is generated from it");
            }
        }
        Map<String, String> attributes = new HashMap<>(schema.attributes());
        List.of(NOT_NULL, DEFAULT, GENERATED).forEach(prefix -> attributes.remove(prefix + idOf(column)));
        return attributes;
    }

    /** Some columns for a message: {@code (a, b)}. */
    public String describe(List<Integer> columns) {
        return columns.stream().map(this::nameOf).collect(Collectors.joining(", ", "(", ")"));
    }

    static boolean reads(Expression value, String column) {
        return Expressions.contains(
                value,
                part -> part instanceof Expression.ColumnName name
                        && name.name().equalsIgnoreCase(column));
    }

    TableConstraints withColumn(int column, ColumnSpec spec) {
        TableConstraints changed = spec.notNull() ? with(NOT_NULL + idOf(column), "") : this;
        Expression fallback = spec.defaultValue();
        if (fallback != null) {
            return changed.with(DEFAULT + idOf(column), Printer.print(fallback));
        }
        Expression generated = spec.generated();
        return generated == null
                ? changed
                : changed.with(GENERATED + idOf(column), Printer.print(generated, name -> idOf(schema.indexOf(name))));
    }

    TableConstraints withKey(List<Integer> columns, boolean deduplicates) {
        return with(deduplicates ? DEDUP_KEYS : PRIMARY_KEY, ids(columns));
    }

    TableConstraints withForeignKey(ForeignKey key) {
        return with(
                FOREIGN_KEY + foreignKeys().size(), ids(key.columns()) + " " + key.parentId() + " " + key.onDelete());
    }

    private TableConstraints with(String attribute, String value) {
        return of(schema.withAttribute(attribute, value));
    }

    private @Nullable String attribute(String prefix, int column) {
        return schema.attributes().isEmpty() ? null : schema.attributes().get(prefix + idOf(column));
    }

    private @Nullable String foreignKey(int number) {
        return schema.attributes().isEmpty() ? null : schema.attributes().get(FOREIGN_KEY + number);
    }

    private static Expression expression(String text) {
        return StoredText.decode("a column's expression", text, Parser::expression);
    }

    private ForeignKey decodeForeignKey(String text) {
        String[] fields = text.split(" ", -1);
        return new ForeignKey(indexes(fields[0]), Integer.parseInt(fields[1]), OnDelete.valueOf(fields[2]));
    }

    private List<Integer> indexes(@Nullable String ids) {
        return ids == null
                ? List.of()
                : Arrays.stream(ids.split(",", -1)).map(this::indexOf).toList();
    }

    private String ids(List<Integer> columns) {
        return columns.stream().map(this::idOf).collect(Collectors.joining(","));
    }

    private int indexOf(String id) {
        return StoredText.decode(
                "a constraint",
                id,
                text -> Objects.checkIndex(
                        schema.indexOfId(Integer.parseInt(text)),
                        schema.columns().size()));
    }

    private String idOf(int column) {
        return String.valueOf(schema.columns().get(column).id());
    }

    private String nameOf(int column) {
        return schema.columns().get(column).name();
    }

    private List<Name> names(List<Integer> columns) {
        return columns.stream().map(column -> Name.of(nameOf(column))).toList();
    }

    private SqlException needed(int column, String reason) {
        return new SqlException(
                SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "column '" + nameOf(column) + "' cannot be dropped: " + reason);
    }
}
