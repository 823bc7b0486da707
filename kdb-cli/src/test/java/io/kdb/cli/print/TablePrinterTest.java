package io.kdb.cli.print;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.LocalConnection;
import io.kdb.cli.print.TableShape.Expansion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TablePrinterTest {
    private static final String NUMBERS = "SELECT 123456 AS a, 123456 AS b, 123456 AS c";

    @AutoClose
    private static final Connection DATABASE = LocalConnection.owning(Database.temporary(Settings.defaults()));

    @Test
    void textWrapsAtSpacesToMakeRoomForNumbers() throws IOException {
        assertThat(print("SELECT 'one two three four five' AS t, 12345 AS n", 22))
                .isEqualTo("""
                t              |     n
                ---------------+------
                one two three  | 12345
                four five      |     \s
                (1 row)
                """);
    }

    @Test
    void gapsNarrowAndThenRowsExpand() throws IOException {
        assertThat(print(NUMBERS, 24)).contains("123456 | 123456 | 123456\n");
        assertThat(print(NUMBERS, 20)).contains("------+------+------\n123456|123456|123456\n");
        assertThat(print(NUMBERS, 19)).isEqualTo("-[ row 1 ]-\na | 123456\nb | 123456\nc | 123456\n(1 row)\n");
    }

    @Test
    void aLaterPageThatIsWiderStillFits() throws IOException {
        String table = print("SELECT repeat('字', n / 50) AS t, n FROM generate_series(1, 3000) g(n)", 50);
        assertThat(table.lines()).allMatch(line -> TerminalText.width(line) <= 50);
        assertThat(table.chars().filter(c -> c == '字').count()).isEqualTo(88_560);
    }

    @Test
    void noValueOrErrorCommandsTheTerminal() throws IOException {
        assertThat(print("SELECT chr(155) || chr(8238) AS \"\033\"", 80)).contains("\\x1b", "\\x9b\\" + "u202e");
        assertThat(print("SELECT CAST('\033[2J' AS INT)", 80))
                .contains("\\x1b[2J")
                .doesNotContain("\033");
    }

    private static String print(String sql, int width) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Streams streams = Streams.of(InputStream.nullInputStream(), out, out, true);
        new ScriptRunner(DATABASE, Format.TABLE.printer(streams, new TableShape(width, Expansion.AUTO)))
                .run(new StringReader(sql), false);
        return out.toString(UTF_8);
    }
}
