package io.kdb.sql.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Three tables and the history of writes that fills them. DuckDB's have the order of arrival as a column. */
final class Dataset {
    /** The step that moves KDB's rows into segments, as a SQL test writes it. */
    static final Sql CHECKPOINT = new Sql("--! checkpoint", "");

    private static final List<Table> TABLES = List.of(
            new Table("trades", "ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG, side SYMBOL, fee DECIMAL(10,2)"),
            new Table("quotes", "ts TIMESTAMP, sym SYMBOL, bid DOUBLE, size INT, firm BOOLEAN, note STRING"),
            new Table("listings", "sym STRING, lot LONG, tick DOUBLE, since TIMESTAMP"));

    private final Dice dice;
    private final List<Sql> steps = new ArrayList<>();
    private final Map<Table, Integer> arrivals = new HashMap<>();

    private record Table(String name, String definition) {
        boolean timed() {
            return definition.startsWith("ts ");
        }

        List<Term> columns() {
            return Stream.of(definition.split(", "))
                    .map(column -> column.split(" "))
                    .map(words -> new Term(type(words[1]), Sql.of(words[0])))
                    .toList();
        }

        private static Type type(String name) {
            return switch (name) {
                case "TIMESTAMP" -> Type.TIME;
                case "SYMBOL", "STRING" -> Type.TEXT;
                case "INT", "LONG" -> Type.INTEGER;
                case "DECIMAL(10,2)" -> Type.DECIMAL;
                default -> Type.valueOf(name);
            };
        }
    }

    Dataset(long seed) {
        dice = new Dice(seed);
        TABLES.forEach(this::create);
        List<Table> filled = TABLES.stream().filter(_ -> !dice.oneIn(12)).toList();
        for (int round = dice.between(1, 3); round > 0; round--) {
            filled.forEach(this::write);
            if (round == 1 ? dice.oneIn(3) : !dice.oneIn(4)) {
                steps.add(CHECKPOINT);
            }
        }
        filled.forEach(this::change);
    }

    List<Sql> steps() {
        return steps;
    }

    /** The time-series tables, then the plain one, which is always small. */
    List<Query> tables() {
        return TABLES.stream().map(this::query).toList();
    }

    private Query query(Table table) {
        Term time = table.timed() ? table.columns().getFirst() : null;
        return new Query(Sql.of(table.name), table.columns(), true, time, Math.max(1, arrivals.get(table)));
    }

    private void create(Table table) {
        String partitions = table.timed() ? " TIMESERIES(ts) PARTITION BY " + dice.pick("HOUR", "DAY", "MONTH") : "";
        String duckColumns = table.definition.replace("SYMBOL", "STRING").replaceAll("\\b(INT|LONG)\\b", "BIGINT");
        steps.add(Sql.of("DROP TABLE IF EXISTS " + table.name));
        steps.add(new Sql("CREATE TABLE #1 (#2)#3", "CREATE TABLE #1 (#4, seq BIGINT)")
                .with(table.name, table.definition, partitions, duckColumns));
        arrivals.put(table, 0);
    }

    private void write(Table table) {
        insert(table, dice.between(1, table.timed() ? 16 : 3), Map.of());
        if (table.timed() && dice.oneIn(10)) {
            insertRun(table);
        }
        change(table);
    }

    /** Enough rows of one symbol for blocks of its own, some of whose columns are constant. */
    private void insertRun(Table table) {
        Map<Term, Term> constants = new HashMap<>();
        for (Term column : table.columns()) {
            if (column.sql().kdb().equals("sym") || (column.type() != Type.TIME && dice.oneIn(5))) {
                constants.put(column, value(column.type(), true));
            }
        }
        insert(table, dice.between(280, 400), constants);
    }

    private void insert(Table table, int count, Map<Term, Term> constants) {
        List<Term> columns = table.columns();
        List<Term> nullable = columns.stream()
                .skip(table.timed() ? 1 : 0)
                .filter(_ -> dice.oneIn(2))
                .toList();
        List<Sql> rows = dice.several(count, count, () -> {
            List<Term> values = columns.stream()
                    .map(column -> constants.getOrDefault(column, value(column.type(), nullable.contains(column))))
                    .toList();
            return new Sql("(#1)", "(#1, #2)").with(Sql.join(", ", values), arrivals.merge(table, 1, Integer::sum));
        });
        steps.add(Sql.of("INSERT INTO #1 VALUES #2", table.name, Sql.join(", ", rows)));
    }

    private Term value(Type type, boolean nullable) {
        return nullable && dice.oneIn(5) ? Literals.nullOf(type) : Literals.of(type, dice);
    }

    private void change(Table table) {
        Term tested = dice.pick(table.columns());
        Sql where = Sql.of("WHERE #1 = #2", tested, Literals.of(tested.type(), dice));
        if (dice.oneIn(3)) {
            steps.add(Sql.of("DELETE FROM #1 #2", table.name, where));
        } else if (dice.oneIn(2)) {
            Term set = dice.pick(table.columns());
            steps.add(Sql.of("UPDATE #1 SET #2 = #3 #4", table.name, set, Literals.of(set.type(), dice), where));
        }
    }
}
