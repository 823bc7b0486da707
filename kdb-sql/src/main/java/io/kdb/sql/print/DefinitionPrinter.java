package io.kdb.sql.print;

import io.kdb.sql.syntax.Name;
import io.kdb.sql.syntax.Span;
import io.kdb.sql.syntax.TableStatement;
import io.kdb.sql.syntax.ViewStatement;
import io.kdb.sql.syntax.ViewStatement.Whole;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Statements about tables and views. */
final class DefinitionPrinter {
    private DefinitionPrinter() {}

    static void table(SqlText out, TableStatement statement) {
        Name table = statement.table();
        switch (statement) {
            case TableStatement.CreateTable create -> createTable(out, create);
            case TableStatement.CreateTableAs create ->
                options(create(out, "TABLE ", create.ifNotExists(), table), create.options())
                        .add(" AS ")
                        .query(create.query());
            case TableStatement.DropTable drop ->
                out.add("DROP TABLE ")
                        .addIf(drop.ifExists(), "IF EXISTS ")
                        .name(table)
                        .addIf(drop.cascade(), " CASCADE");
            case TableStatement.CreateIndex create ->
                out.name("CREATE INDEX ", create.index()).name(" ON ", table).names(" ", create.columns());
            case TableStatement.Truncate _ -> out.name("TRUNCATE TABLE ", table);
            case TableStatement.RenameTable rename -> alter(out, table).name(" RENAME TO ", rename.newName());
            case TableStatement.AddColumn add ->
                column(alter(out, table).add(" ADD COLUMN ").addIf(add.ifNotExists(), "IF NOT EXISTS "), add.column());
            case TableStatement.DropColumn drop ->
                alter(out, table)
                        .add(" DROP COLUMN ")
                        .addIf(drop.ifExists(), "IF EXISTS ")
                        .name(drop.column());
            case TableStatement.RenameColumn rename ->
                alter(out, table).name(" RENAME COLUMN ", rename.column()).name(" TO ", rename.newName());
            case TableStatement.DropPartitionList drop ->
                alter(out, table).expressions(" DROP PARTITION LIST ", drop.partitions());
            case TableStatement.DropPartitionWhere drop ->
                alter(out, table).expression(" DROP PARTITION WHERE ", drop.condition());
            case TableStatement.SetTtl set -> setTtl(alter(out, table), set.ttl());
            case TableStatement.SetKey set -> alter(out, table).bracketedName(" SET KEY ", set.column());
        }
    }

    private static SqlText create(SqlText out, String kind, boolean ifNotExists, Name name) {
        return out.add("CREATE " + kind).addIf(ifNotExists, "IF NOT EXISTS ").name(name);
    }

    private static SqlText alter(SqlText out, Name table) {
        return out.name("ALTER TABLE ", table);
    }

    private static void createTable(SqlText out, TableStatement.CreateTable create) {
        create(out, "TABLE ", create.ifNotExists(), create.table())
                .list(" (", create.columns(), column -> column(out, column));
        out.names(", PRIMARY KEY ", create.primaryKey());
        for (TableStatement.ForeignKeySpec key : create.foreignKeys()) {
            out.names(", FOREIGN KEY ", key.columns())
                    .name(" REFERENCES ", key.parent())
                    .names(" ", key.parentColumns());
            if (key.onDelete() != TableStatement.OnDelete.RESTRICT) {
                out.word(" ON DELETE ", key.onDelete());
            }
        }
        options(out.add(")"), create.options());
    }

    private static void column(SqlText out, TableStatement.ColumnSpec column) {
        out.name(column.name()).add(" " + Printer.print(column.type())).addIf(column.notNull(), " NOT NULL");
        out.expression(" DEFAULT ", column.defaultValue());
        out.expression(" GENERATED ALWAYS AS (", column.generated()).addIf(column.generated() != null, ") STORED");
    }

    private static SqlText options(SqlText out, TableStatement.TableOptions options) {
        out.bracketedName(" TIMESERIES", options.timeColumn())
                .word(" PARTITION BY ", options.partitionBy())
                .bracketedName(" KEY ", options.key());
        return ttl(out, options.ttl()).names(" DEDUP UPSERT KEYS", options.dedupKeys());
    }

    private static SqlText ttl(SqlText out, @Nullable Span ttl) {
        return ttl == null ? out : out.add(" TTL " + ttl.inWords().toUpperCase(Locale.ROOT));
    }

    private static void setTtl(SqlText out, @Nullable Span ttl) {
        ttl(out.add(" SET"), ttl).addIf(ttl == null, " TTL NONE");
    }

    static void view(SqlText out, ViewStatement statement) {
        Name view = statement.view();
        switch (statement) {
            case ViewStatement.CreateView create -> {
                String kind = (create.orReplace() ? "OR REPLACE " : "") + (create.cached() ? "CACHED VIEW " : "VIEW ");
                create(out, kind, create.ifNotExists(), view)
                        .add(" AS ")
                        .query(create.query())
                        .addIf(create.refreshOnCommit(), " REFRESH ON COMMIT");
            }
            case ViewStatement.AlterView alter ->
                out.name("ALTER VIEW ", view).add(" AS ").query(alter.query());
            case ViewStatement.CreateMaterializedView create ->
                materialized(create(out, "MATERIALIZED VIEW ", create.ifNotExists(), view), create);
            case ViewStatement.ReplaceMaterializedView replace ->
                materialized(
                        out.name("CREATE OR REPLACE MATERIALIZED VIEW ", view)
                                .addIf(replace.forgetsExpired(), " FORGET EXPIRED"),
                        replace.definition());
            case ViewStatement.VerifyView _ -> out.name("VERIFY MATERIALIZED VIEW ", view);
            case ViewStatement.SetViewTtl set -> setTtl(out.name("ALTER MATERIALIZED VIEW ", view), set.ttl());
            case ViewStatement.ModifyRefresh modify ->
                out.name("ALTER MATERIALIZED VIEW ", view)
                        .add(" MODIFY REFRESH " + SchedulePrinter.print(modify.refresh(), modify.schedule()));
            case ViewStatement.RefreshView refresh -> refresh(out, refresh);
            case ViewStatement.DropView drop ->
                out.add("DROP ")
                        .addIf(drop.materialized(), "MATERIALIZED ")
                        .add("VIEW ")
                        .addIf(drop.ifExists(), "IF EXISTS ")
                        .name(view)
                        .addIf(drop.cascade(), " CASCADE");
            case ViewStatement.ControlView control -> out.name("SYSTEM " + control.action() + " VIEW ", view);
        }
    }

    /** What follows the name of a materialized view. */
    private static void materialized(SqlText out, ViewStatement.CreateMaterializedView create) {
        ViewStatement.ViewOptions options = create.options();
        out.word(" PARTITION BY ", options.partitionBy());
        ttl(out, options.ttl())
                .add(" REFRESH " + SchedulePrinter.print(options.refresh(), options.schedule()))
                .name(" WITH BASE ", options.base());
        out.bracketedName(" KEY ", options.key())
                .expression(" LOOKBACK ", options.lookback())
                .add(" AS ");
        if (options.timeColumn() == null) {
            out.query(create.query());
        } else {
            out.subquery(create.query()).bracketedName(" TIMESTAMP", options.timeColumn());
        }
    }

    private static void refresh(SqlText out, ViewStatement.RefreshView refresh) {
        out.add("REFRESH ").addIf(refresh.materialized(), "MATERIALIZED ").add("VIEW ");
        switch (refresh.mode()) {
            case Whole.PLAIN -> out.name(refresh.view());
            case Whole.CONCURRENTLY -> out.name("CONCURRENTLY ", refresh.view());
            case Whole whole -> out.name(refresh.view()).word(" ", whole);
            case ViewStatement.BucketRange range ->
                out.name(refresh.view())
                        .expression(" RANGE FROM ", range.from())
                        .expression(" TO ", range.to());
            case ViewStatement.PartitionRange range ->
                out.name(refresh.view()).expression(" FOR ", range.from()).expression(" TO ", range.to());
        }
    }
}
