package io.kdb.sql.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.charset.Charset;
import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is guessed, what is not, and what a late row does to a guess. In the tables {@code ~} ends a line. */
class GuessTest extends Loader {
    /** Enough rows to fill every sample. */
    private static final int MANY = 70_000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            no,p~2021010403016315,1~2021010403016316,2    | no LONG, p LONG      | [2021010403016315, 1]
            1100000012345678,1~1100000012345679,2         | c1 LONG, c2 LONG     | [1100000012345678, 1]
            order_id,p~1767346200000,1~1767346260000,2    | order_id LONG, p LONG | [1767346200000, 1]
            1502928000000,1~1502928060000,2               | c1 TIMESTAMP, c2 LONG | [2017-08-17T00:00:00Z, 1]
            time,p~14430270,1~14450472,2                  | time LONG, p LONG    | [14430270, 1]
            volume,p~20260102,1~20260103,2                | volume LONG, p LONG  | [20260102, 1]
            ref,p~20260102-0001,1~20260102-0002,2         | ref SYMBOL, p LONG   | [20260102-0001, 1]
            tenor,v~3M,1.2.10~6M,1.2.11                   | tenor SYMBOL, v SYMBOL | [3M, 1.2.10]
            cusip,p~38259E508,1~594918104,2               | cusip SYMBOL, p LONG | [38259E508, 1]
            code,size~5E2,5E2~7203,2                      | code SYMBOL, size DOUBLE | [5E2, 500.0]
            a,b,c~5e2,5E+2,5E2~1,1,0.5                    | a DOUBLE, b DOUBLE, c DOUBLE | [500.0, 500.0, 500.0]
            vol,at~3M,09:30~500K,09:31                    | vol LONG, at SYMBOL  | [3000000, 09:30]
            a;b~1.234;0,5~2.500;1                         | a LONG, b DOUBLE     | [1234, 0.5]
            a;b~1,234;0.5~2,500;1                         | a LONG, b DOUBLE     | [1234, 0.5]
            a;b~1,5;0.5~2,5;1                             | a DOUBLE, b DOUBLE   | [1.5, 0.5]
            a,b~01/02/2026,13/02/2026                     | a TIMESTAMP, b TIMESTAMP | [2026-02-01T00:00:00Z, 2026-02-13T00:00:00Z]
            a,b~01.02.2026,1                              | a TIMESTAMP, b LONG  | [2026-02-01T00:00:00Z, 1]
            time,p,date~0930,1,2026-01-02                 | time TIMESTAMP, p LONG | [2026-01-02T09:30:00Z, 1]
            Date,1,3M~2026-01-02,4.5,4.6~2026-01-05,4,4   | date TIMESTAMP, 1 DOUBLE, 3m DOUBLE | [2026-01-02T00:00:00Z, 4.5, 4.6]
            sym,a,b~X,,~Y,1,2                             | sym SYMBOL, a LONG, b LONG | [X, null, null]
            sym,a,b~A,X1,Y1~B,X2,Y2~C,44,45               | sym SYMBOL, a SYMBOL, b SYMBOL | [A, X1, Y1]
            sym,w~,-~A,1.5                                | sym SYMBOL, w DOUBLE | [A, 1.5]
            land,2020,2021~US,1.5,2                       | land SYMBOL, 2020 DOUBLE, 2021 LONG | [US, 1.5, 2]
            d,p~Unit:,Percent~Multiplier:,1~Period,R~2026-01-02,1 | d TIMESTAMP, p LONG | [2026-01-02T00:00:00Z, 1]
            // ticks~{"a":1}                              | a LONG               | [1]
            sym,a~TOTAL,1                                 | sym SYMBOL, a LONG   | [TOTAL, 1]
            {"a":{"b":1},"c":[1.10,{"d":"e"}]}            | a_b LONG, c STRING   | [1, [1.10,{"d":"e"}]]
            m a=1,b="2",c=t 1767346200 | timestamp TIMESTAMP, a DOUBLE, b STRING, c BOOLEAN | [2026-01-02T09:30:00Z, 1.0, 2, 1]
            """)
    void readsTheFirstRow(String lines, String table, String row) {
        load(lines.replace('~', '\n'));
        assertThat(target.columns()).isEqualTo(table);
        assertThat(target.rows.getFirst()).hasToString(row);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            d,p~01/02/2026,1~01/03/2026,1         | line 2, column 1 (d): '01/02/2026' | --day-first, --month-first
            d,p~26-01-02,1~26-01-03,1             | line 2, column 1 (d): '26-01-02'   | --time-format
            d~13/01/2026~14/01/2026~01/15/2026    | line 4, column 1 (d): '01/15/2026' | with the day first
            a;b~1;1,234                           | line 2, column 2 (b): '1,234'      | --decimal-point or --decimal-comma
            a;b~1;1.234                           | line 2, column 2 (b): '1.234'      | --decimal-point or --decimal-comma
            a,b~1,1.234~2,2.345~3,"3,5"           | line 2, column 2 (b): '1.234'      | --decimal-point or --decimal-comma
            a;b~1;1,5~2;2,5~3;3.5                 | line 4, column 2 (b): '3.5'        | read with a decimal comma
            a,b~1,$1~2,$2~3,3 EUR                 | line 4, column 2 (b): '3 EUR'      | unlike the column's other
            a,b~1,0.1~2,0.2~3,30%                 | line 4, column 2 (b): '30%'        | unlike the column's other
            a,qty~1,1~2,2~3,many                  | line 4, column 2 (qty): 'many'     | is not a number
            ts~1767346200000~1767346201000~1767346202 | line 4, column 1 (ts): '1767346202' | which are milliseconds
            date,p~46024,1                        | line 2, column 1 (date): '46024'   | excel
            date,p~20260102,1~20260230,1          | line 3, column 1 (date): '20260230' | is not a valid
            d,t~2026-01-02,09:30~2026-01-02,25:00 | line 3, column 2 (t): '25:00'      | is not a time of day
            d,p,q~2026-01-02,1,2~2026-01-0        | line 3: expected 3 columns         | '2026-01-0'
            s,price,qty~A,oops,bad~B,1.5,2        | line 2, column 2 (price): 'oops'   | is not a number
            price~1,5~2,5                         | line 1: the header names 1 of the 2 | --delimiter
            {"a":1}~{"a":                         | line 2: '{"a":'                    | is not one JSON object
            {"a":1,"a":2}                         | line 1:                            | has the key 'a' twice
            m a=1 1767346200~n a=1 1767346200     | line 2: 'n a=1 1767346200'         | an import fills one table
            m a=1 1767346200~m a=x 1767346200     | line 2: 'm a=x 1767346200'         | is not line protocol
            """)
    void stopsAndSaysWhy(String lines, String place, String remedy) {
        assertThatThrownBy(() -> load(lines.replace('~', '\n')))
                .hasMessageStartingWith("f.csv: " + place)
                .hasMessageContaining(remedy);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            code,p~NA,1~7203,2                                | column 'code': words such as NA are read as NULL
            t,p~2026-01-02 09:30-05:00,1~2026-01-02 09:31,2   | column 't': only some times have an offset
            time,p~46279.4166,1~46279.4171,2                  | column 'time': left as numbers
            """)
    void tellsOfAReadingThatMaySurprise(String lines, String remark) {
        assertThat(load(lines.replace('~', '\n')).remarks()).anyMatch(each -> each.startsWith(remark));
    }

    @Test
    void aLateCodeThatLooksLikeAPowerOfTenStaysText() {
        load("code,n\n" + "594918104,1\n".repeat(MANY) + "123456E10,2\n");
        assertThat(target.column(0)).startsWith("594918104").endsWith("123456E10");
    }

    @Test
    void anOptionSettlesAnAmbiguityThatSkippingDoesNot() {
        String text = "d;p\n01/01/2026;1\n01/02/2026;1,234\n";
        skipsBadRows = true;
        assertThatThrownBy(() -> load(text)).hasMessageContaining("--day-first");
        target.startOver();
        dayFirst = true;
        decimalComma = true;
        load(text);
        assertThat(target.rows.getLast()).hasToString("[2026-02-01T00:00:00Z, 1.234]");
        target.startOver();
        dayFirst = false;
        decimalComma = false;
        load(text);
        assertThat(target.rows.getLast()).hasToString("[2026-01-02T00:00:00Z, 1234]");
    }

    @Test
    void theLastRowOfAStreamSettlesTheFirst() {
        String text = "d;p;n\n" + "01/02/2026;1,234;cafe\n".repeat(MANY) + "13/02/2026;0,5;cafe\n";
        load(text.replaceFirst("e\n$", "\u00e9\n").getBytes(ISO_8859_1));
        assertThat(target.rows).hasSize(MANY + 1);
        assertThat(target.rows.getFirst()).hasToString("[2026-02-01T00:00:00Z, 1.234, cafe]");
        assertThat(target.rows.getLast()).hasToString("[2026-02-13T00:00:00Z, 0.5, caf\u00e9]");

        target.keepTable();
        load(text);
        assertThat(target.rows).hasSize(MANY + 1);
        assertThat(target.rows.getFirst()).hasToString("[2026-02-01T00:00:00Z, 1.234, cafe]");
    }

    @Test
    void aStreamThatSeemedPlainStopsInAnExistingTable() {
        load("a;b\n1;0.5\n");
        target.keepTable();
        assertThatThrownBy(() -> load("a;b\n" + "1000000;2\n".repeat(MANY) + "1;2,5\n"))
                .hasMessageContainingAll("line " + (MANY + 2), "'2,5'", "--decimal-comma");
    }

    @Test
    void aLastRowWithOnlyANameIsNoFooter() {
        load("name,a,b\nX,1,2\nBank of Somewhere,,\n");
        assertThat(target.rows).hasSize(2);
    }

    @Test
    void aFormatMayHaveAnOffset() {
        timeFormat = "%d%b%Y %H%M%z";
        load("t\n02Jan2026 0930+0530\n02Jan2026 0930-05:00\n02Jan2026 0930Z\n");
        assertThat(target.column(0)).hasToString("[2026-01-02T04:00:00Z, 2026-01-02T14:30:00Z, 2026-01-02T09:30:00Z]");
    }

    @Test
    void aLateKeyBecomesAColumn() {
        load("{\"a\":1000}\n".repeat(MANY) + "{\"b\":true,\"a\":0.5}\n");
        assertThat(target.columns()).isEqualTo("a DOUBLE, b BOOLEAN");
        assertThat(target.rows).hasSize(MANY + 1).last().hasToString("[0.5, 1]");
    }

    @Test
    void otherScriptsAreNotTakenForWestern() {
        Charset cyrillic = Charset.forName("windows-1251");
        byte[] bytes = "a,b\n1,\u0413\u0430\u0437\u043f\u0440\u043e\u043c\n".getBytes(cyrillic);
        assertThatThrownBy(() -> load(bytes)).hasMessageContaining("--encoding");
        encoding = cyrillic;
        load(bytes);
        assertThat(target.column(1)).containsExactly("\u0413\u0430\u0437\u043f\u0440\u043e\u043c");
    }

    @Test
    void aNewestFirstFileArrivesOldestFirst() {
        StringBuilder text = new StringBuilder("t,n\n");
        for (long n = MANY - 1; n >= 0; n--) {
            text.append(Instant.ofEpochSecond(n / 3)).append(',').append(n).append('\n');
        }
        load(text.toString());
        assertThat(target.column(1).equals(LongStream.range(0, MANY).boxed().toList()))
                .isTrue();
    }

    @Test
    void skipsOnlyRowsThatNoGuessFits() {
        skipsBadRows = true;
        String bad = "2026-01-02,oops,x\r\n2026-01-02,1\r\n,1,\"a\nb\"\r\n2026-01-02,1,\"a\"b\r\n";
        FileLoad.Outcome outcome =
                load("t,price,note\r\n" + bad + "2026-01-02,1,x\r\n".repeat(MANY) + "2026-01-03,1.5,y\r\n");
        assertThat(outcome.rows()).isEqualTo(MANY + 1);
        assertThat(target.rows).hasSize(MANY + 1).last().hasToString("[2026-01-03T00:00:00Z, 1.5, y]");
        assertThat(outcome.header()).isEqualTo("t,price,note");
        assertThat(outcome.rejected())
                .extracting(Rejected::line, Rejected::text)
                .containsExactly(
                        tuple(2L, "2026-01-02,oops,x"),
                        tuple(3L, "2026-01-02,1"),
                        tuple(4L, ",1,\"a\nb\""),
                        tuple(6L, "2026-01-02,1,\"a\"b"));
        assertThatThrownBy(() -> load("t,price,note\n2026-01-02,x,y\n")).hasMessageContaining("every row is bad");
    }
}
