package io.kdb.sql.differential;

import static io.kdb.sql.differential.Type.BOOLEAN;
import static io.kdb.sql.differential.Type.DECIMAL;
import static io.kdb.sql.differential.Type.DOUBLE;
import static io.kdb.sql.differential.Type.INTEGER;
import static io.kdb.sql.differential.Type.ROUNDED;
import static io.kdb.sql.differential.Type.TEXT;
import static io.kdb.sql.differential.Type.TIME;

import java.util.ArrayList;
import java.util.List;

/** The operators and functions that expressions are made of, with DuckDB's spelling where it differs. */
final class Forms {
    record Form(Type result, Sql template, List<Type> operands) {}

    private static final List<Form> FORMS = new ArrayList<>();

    static {
        Type.EXACT.stream().distinct().forEach(Forms::anyType);
        numbers();
        texts();
        times();
    }

    private Forms() {}

    static List<Form> giving(Type type) {
        return FORMS.stream().filter(form -> form.result == type).toList();
    }

    private static void anyType(Type type) {
        same(type, "CASE WHEN #1 THEN #2 ELSE #3 END", BOOLEAN, type, type);
        same(type, "CASE WHEN #1 THEN #2 WHEN #3 THEN #4 END", BOOLEAN, type, BOOLEAN, type);
        same(type, "CASE #1 WHEN #2 THEN #3 ELSE #4 END", TEXT, TEXT, type, type);
        same(type, "coalesce(#1, #2)", type, type);
        same(type, "nullif(#1, #2)", type, type);
        same(type, "greatest(#1, #2)", type, type);
        same(type, "least(#1, #2)", type, type);
        same(BOOLEAN, "(#1 IS DISTINCT FROM #2)", type, type);
        same(BOOLEAN, "(#1 NOT IN (#2, #3))", type, type, type);
        same(BOOLEAN, "(#1 NOT BETWEEN #2 AND #3)", type, type, type);
    }

    private static void numbers() {
        for (Type type : List.of(INTEGER, DOUBLE, DECIMAL)) {
            same(type, "(#1 + #2)", type, type);
            same(type, "(#1 - #2)", type, type);
            same(type, "(#1 * (#2 % 10))", type, INTEGER);
            same(type, "(- #1)", type);
            same(type, "abs(#1)", type);
        }
        differing(INTEGER, "(#1 / #2)", "(#1 // nullif(#2, 0))", INTEGER, INTEGER);
        differing(INTEGER, "(#1 % #2)", "(#1 % nullif(#2, 0))", INTEGER, INTEGER);
        differing(INTEGER, "CAST(#1 AS LONG)", "CAST(round(#1) AS BIGINT)", DOUBLE);
        same(INTEGER, "CAST(#1 AS INT)", BOOLEAN);
        same(INTEGER, "(#1 & #2)", INTEGER, INTEGER);
        same(DOUBLE, "CAST(#1 AS DOUBLE)", INTEGER);
        same(DOUBLE, "(#1 + #2)", INTEGER, DOUBLE);
        same(DOUBLE, "round(#1)", DOUBLE);
        same(DOUBLE, "floor(#1)", DOUBLE);
        same(DOUBLE, "ceil(#1)", DOUBLE);
        same(DECIMAL, "CAST(#1 AS DECIMAL(18,2))", INTEGER);
        // Where a sum of a smaller scale meets another decimal, DuckDB drops the other's last digit.
        differing(DECIMAL, "round(#1, 1)", "CAST(round(#1, 1) AS DECIMAL(30,2))", DECIMAL);
        same(BOOLEAN, "(#1 < #2)", INTEGER, DOUBLE);
        same(BOOLEAN, "(#1 = #2)", DOUBLE, INTEGER);
        same(BOOLEAN, "(#1 >= #2)", DECIMAL, INTEGER);
        differing(ROUNDED, "(#1 / #2)", "(#1 / nullif(#2, 0))", DOUBLE, DOUBLE);
        same(ROUNDED, "sqrt(abs(#1))", DOUBLE);
        same(ROUNDED, "ln(abs(#1) + 1)", INTEGER);
    }

    private static void texts() {
        same(TEXT, "(#1 || #2)", TEXT, TEXT);
        same(TEXT, "concat(#1, #2)", TEXT, INTEGER);
        same(TEXT, "upper(#1)", TEXT);
        same(TEXT, "lower(#1)", TEXT);
        same(TEXT, "trim(#1)", TEXT);
        same(TEXT, "left(#1, #2 % 4)", TEXT, INTEGER);
        same(TEXT, "substring(#1, 2, 2)", TEXT);
        same(TEXT, "replace(#1, 'A', #2)", TEXT, TEXT);
        same(TEXT, "lpad(#1, 3, '.')", TEXT);
        same(TEXT, "CAST(#1 AS VARCHAR)", INTEGER);
        same(INTEGER, "length(#1)", TEXT);
        same(INTEGER, "strpos(#1, #2)", TEXT, TEXT);
        same(BOOLEAN, "(#1 LIKE 'A%')", TEXT);
        same(BOOLEAN, "(#1 NOT LIKE '_')", TEXT);
        same(BOOLEAN, "(#1 ILIKE '%b%')", TEXT);
        differing(BOOLEAN, "(#1 ~ '[Bc]')", "regexp_matches(#1, '[Bc]')", TEXT);
    }

    private static void times() {
        same(TIME, "(#1 + INTERVAL '5 seconds')", TIME);
        same(TIME, "(#1 - INTERVAL '1 minute')", TIME);
        same(TIME, "date_trunc('minute', #1)", TIME);
        same(TIME, "time_bucket(INTERVAL '5 seconds', #1)", TIME);
        differing(TIME, "date_trunc('day', #1)", "date_trunc('day', #1)::TIMESTAMP", TIME);
        differing(TIME, "dateadd('s', #1 % 60, #2)", "(#2 + to_seconds(#1 % 60))", INTEGER, TIME);
        same(INTEGER, "extract(minute FROM #1)", TIME);
        same(INTEGER, "extract(dow FROM #1)", TIME);
        same(INTEGER, "(epoch_ms(#1) % 7000)", TIME);
        differing(TEXT, "to_char(#1, 'HH24:MI')", "strftime(#1, '%H:%M')", TIME);
        differing(BOOLEAN, "(#1 IN '2026-09-15')", "(#1::DATE = DATE '2026-09-15')", TIME);
    }

    private static void same(Type result, String template, Type... operands) {
        differing(result, template, template, operands);
    }

    private static void differing(Type result, String kdb, String duck, Type... operands) {
        FORMS.add(new Form(result, new Sql(kdb, duck), List.of(operands)));
    }
}
