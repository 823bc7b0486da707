package io.kdb.sql.line;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.error.SqlException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineSyntaxTest {
    private LineDatabase database;

    @BeforeEach
    void open(@TempDir Path directory) {
        database = new LineDatabase(directory);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void eachKindOfValueMakesItsType() {
        database.write("t,s=A f=-1.5e2,i=-9223372036854775808i,u=7u,b=T,x=\"a\",us=1t,ns=1n,ms=1m -1");
        assertThat(String.join(", ", database.columns("t")))
                .isEqualTo("timestamp TIMESTAMP, s SYMBOL, f DOUBLE, i LONG, u LONG, b BOOLEAN, x STRING, "
                        + "us TIMESTAMP, ns TIMESTAMP, ms TIMESTAMP");
        assertThat(database.rows("SELECT * FROM t"))
                .containsExactly("1969-12-31T23:59:59.000Z|A|-150.0|-9223372036854775808|7|1|a|"
                        + "1970-01-01T00:00:00.000001Z|1970-01-01T00:00:00.000000001Z|1970-01-01T00:00:00.001Z");
    }

    @Test
    void readsEverySpellingOfABoolean() {
        for (String word : "t T true True TRUE f F false False FALSE".split(" ", -1)) {
            database.write("t,word=" + word + " b=" + word);
        }
        assertThat(database.rows("SELECT word FROM t WHERE b")).containsExactly("t", "T", "true", "True", "TRUE");
        assertThat(database.rows("SELECT count(*) FROM t WHERE NOT b")).containsExactly("5");
    }

    @Test
    void escapesCommentsAndLineEnds() {
        database.write(
                "# a comment with an open \" and a last \\",
                "",
                "  my\\ t\\,1,a\\=b=x\\ y\\,z\\\\,c=C:\\dir\"é f\\ g=\"q\\\"u,o t=e\\\\\\n\"  1 \r",
                "\r",
                "my\\ t\\,1 f\\ g=\"two\nlines\\\nthree\"\r",
                "my\\ t\\,1 f\\ g=\"\" 2\r");
        assertThat(database.rows("SELECT \"a=b\", c, \"f g\" FROM \"my t,1\""))
                .containsExactly("x y,z\\|C:\\dir\"é|q\"u,o t=e\\\\n", "null|null|", "null|null|two\nlines\nthree");
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheFirstName() {
        database.write("\uFEFFt v=1");
        assertThat(database.rows("SELECT v FROM t")).containsExactly("1.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            t                          | the line has no field
            t,s=A                      | the line has no field
            t,s=A 5                    | expected field=value and found '5'
            t,s v=1                    | expected tag=value and found 's'
            t,s= v=1                   | tag 's' has no value
            t,=A v=1                   | a tag has no name
            t,s=Av=1 5                 | tag 's' has a second '='
            ,s=A v=1                   | does not start with the name of a table
            v=1 5                      | does not start with the name of a table
            t v=                       | field 'v' has no value
            t v=1, 5                   | a field has no name
            t v=1 w=2                  | expected one timestamp after the fields and found 'w=2'
            t v=1 5 6                  | expected one timestamp after the fields and found '5 6'
            t v=1 5.5                  | timestamp: '5.5' is not an integer
            t v=1 noon                 | timestamp: 'noon' is not an integer
            t v=1 1789000000000        | is the precision right?
            t v=1,v=2                  | field 'v': the line gives it twice
            t,v=1 V=2                  | twice
            t v=abc                    | field 'v': 'abc' is not a number, a boolean or a string in double quotes
            t v=NaN                    | 'NaN' is not a number
            t v=1.2.3                  | '1.2.3' is not a number
            t v=1e999                  | out of range for DOUBLE
            t n=1.5i                   | '1.5i' is not an integer
            t n=-1u                    | '-1u' is not a number
            t n=9223372036854775808i   | out of range for LONG
            t n=18446744073709551617u  | out of range for LONG
            t x="a"b                   | field 'x' goes on after its closing quote
            t x="open                  | is a closing quote missing?
            t timestamp=1t 5           | the line gives column 'timestamp' twice
            t v="1"                    | column 'v' of table 't' is DOUBLE and cannot take a string
            """)
    void aBadLineIsNamedAndNothingIsStored(String line, String cause) {
        assertThatThrownBy(() -> database.write("u y=\"a", "b\"", "t v=0", line, "t v=0"))
                .isInstanceOf(SqlException.class)
                .hasMessageStartingWith("line 4: ")
                .hasMessageContaining(cause);
        assertThat(database.commit()).isZero();
    }

    @Test
    void textMustBeUtf8AndNamesVisible() {
        assertThatThrownBy(() -> database.write("t,s=é v=1".getBytes(ISO_8859_1), null))
                .hasMessageContaining("not valid UTF-8");
        assertThatThrownBy(() -> database.write("t\tv v=1")).hasMessageContaining("U+0009");
    }

    @Test
    void aLineMayBeAsLongAsTheLimit() {
        String longest = "t x=\"" + "a".repeat(LineDatabase.MAX_LINE_BYTES - 6) + "\"";
        database.write(longest, longest + "\r", longest);
        assertThat(database.rows("SELECT count(*) FROM t")).containsExactly("3");
        assertThatThrownBy(() -> database.write(longest, " " + longest, longest))
                .hasMessage("line 2: the line is longer than 200000 bytes (--max-line-size)");
    }

    /** Enough lines that each kind of part meets the end of a buffer, and each column has gaps in some block. */
    @Test
    void randomLinesReadBackAsTheyWereWritten() {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 30_000; row++) {
            String tag = random.nextInt(4) == 0 ? null : "x" + text(random);
            String string = row / 5000 % 2 == 0 ? null : text(random);
            Double number = random.nextBoolean() ? null : random.nextInt(1 << 30) / Math.pow(10, random.nextInt(12));
            long integer = random.nextLong() >> random.nextInt(64);
            lines.add("t" + (tag == null ? "" : ",s=" + tag.replaceAll("[ ,=\\\\\n]", "\\\\$0")) + " i=" + integer + "i"
                    + (string == null ? "" : ",x=\"" + string.replaceAll("[\"\\\\]", "\\\\$0") + "\"")
                    + (number == null ? "" : ",f=" + number) + " " + row);
            expected.add(tag + "|" + integer + "|" + string + "|" + number);
        }
        database.write(lines.toArray(String[]::new));
        List<String> found = database.rows("SELECT s, i, x, f FROM t");
        for (int row = 0; row < expected.size(); row++) {
            assertThat(withPlainFloat(found.get(row))).isEqualTo(expected.get(row));
        }
    }

    /** The second line teaches the parser a shape, and a line by itself is always scanned. */
    @Test
    void aLineIsReadByAKnownShapeAsItIsByItself() {
        Random random = new Random(3);
        String model = "quotes,symbol=A bid=-1.25,long_field_name=1234567890123456789i,u=7u,b=t,at=15t 1789034400";
        String marks = "0123456789999-+. ,=\\\"\riutfeA";
        int read = 0;
        for (int run = 0; run < 20_000; run++) {
            StringBuilder line = new StringBuilder(model);
            for (int edits = random.nextInt(3); edits >= 0; edits--) {
                int at = random.nextInt(line.length());
                String mark = String.valueOf(marks.charAt(random.nextInt(marks.length())));
                line.replace(at, at + random.nextInt(2), mark.repeat(random.nextInt(5) == 0 ? random.nextInt(16) : 1));
            }
            String alone = thirdLine("\n\n" + line);
            assertThat(thirdLine(model + "\n" + model + "\n" + line))
                    .as("%s", line)
                    .isEqualTo(alone);
            read += alone.startsWith("line 3") ? 0 : 1;
        }
        assertThat(read).isGreaterThan(5000);
    }

    /** What the parser makes of a text's last line: its table and its values, or its error. */
    private static String thirdLine(String text) {
        LineParser parser = new LineParser(1_000_000_000, 1000, new KnownTags(0), _ -> {});
        try {
            parser.read(new ByteArrayInputStream(text.getBytes(UTF_8)));
        } catch (SqlException | IOException e) {
            return e.getMessage();
        }
        TableLines table = parser.finish().getLast();
        int row = table.lineNumbers().getFirst().length - 1;
        return table.columns().stream()
                .filter(column -> !column.block(0).isNull(row))
                .map(column -> column.name() + " " + column.kind() + " "
                        + column.block(0).get(row))
                .sorted()
                .collect(Collectors.joining(", ", table.name() + ": ", ""));
    }

    @Test
    void damagedLinesAreReadOrRefusedByName() throws IOException {
        Random random = new Random(2);
        byte[] marks = "\\\",= \r\n\t#-.eit\0".getBytes(UTF_8);
        int refused = 0;
        for (int run = 0; run < 20_000; run++) {
            byte[] body = "t,s=A\\ B v=1.5,x=\"a\\\"\",n=2i,b=t 12\r\nt v=1".getBytes(UTF_8);
            for (int damage = random.nextInt(4); damage >= 0; damage--) {
                body[random.nextInt(body.length)] = marks[random.nextInt(marks.length)];
            }
            try {
                new LineParser(1, 100, new KnownTags(0), _ -> {})
                        .read(new ByteArrayInputStream(body, 0, random.nextInt(body.length)));
            } catch (SqlException e) {
                assertThat(e.getMessage()).startsWith("line ");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 19_999);
    }

    private static String withPlainFloat(String row) {
        int last = row.lastIndexOf('|') + 1;
        return row.endsWith("null") ? row : row.substring(0, last) + Double.parseDouble(row.substring(last));
    }

    private static String text(Random random) {
        String alphabet = "ab ,=\\\"\n#é";
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(12), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
        return text.toString();
    }
}
