package io.kdb.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.cli.connection.Connection;
import io.kdb.cli.connection.LocalConnection;
import java.util.List;
import org.jline.reader.Parser.ParseContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the shell makes of typed text. */
class InputTest {
    @AutoClose
    private static final Connection DATABASE = LocalConnection.owning(Database.temporary(Settings.defaults()));

    @BeforeAll
    static void createTables() {
        DATABASE.execute("CREATE TABLE Trades (px DOUBLE, \"lot size\" INT)").close();
        DATABASE.execute("CREATE TABLE \"order\" (placed TIMESTAMP)").close();
    }

    /** The cursor is at the caret. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM ^                             | "order", Trades
            SELECT ^ FROM trades; SELECT * FROM "order" | px, "lot size"
            SELECT o.^ FROM trades t, "order" AS o      | placed
            SELECT "lo^ FROM trades                     | "lot size"
            SELECT * FROM public.TR^                    | Trades
            SELECT vwa^                                 | vwap(
            sele^                                       | select
            SELECT 'tra^                                | ``
            \\wa^                                       | \\watch
            \\d tr^                                     | Trades
            """)
    void tabOffers(String typed, String offers) {
        int cursor = typed.indexOf('^');
        String text = typed.replace("^", "");
        String word =
                new InputParser().parse(text, cursor, ParseContext.COMPLETE).word();
        assertThat(new SqlCompleter(new Catalog(DATABASE)).offers(text, cursor, word))
                .containsExactlyInAnyOrder(offers.isEmpty() ? new String[0] : offers.split(", "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1",
                "SELECT ';",
                "SELECT '\\q",
                "SELECT $a$ \\q;",
                "/* /* */ \\q */ SELECT 1",
                "SELECT E'\\' \\q",
                "\\x\nSELECT 1 -- ;"
            })
    void enterStartsAnotherLineAfter(String input) {
        assertThat(Step.isComplete(input)).isFalse();
    }

    @Test
    void aPasteHoldsStatementsAndCommands() {
        assertThat(Step.of("SELECT '\\x'; SELECT 2 \\watch 5;\nSELECT 3;"))
                .containsExactly(
                        new Step.Sql("SELECT '\\x';"),
                        new Step.Command("\\watch", "5", "SELECT 2"),
                        new Step.Sql("\nSELECT 3;"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create user ann with password 'x';",
                "SELECT 1; ALTER /* c */ USER ann WITH PSASWORD 'x';",
                "CRAETE USER ann 'x';",
                "CREATE USR ann PASWORD 'x';",
                "\\watch ALTER ROLE ann 'x'"
            })
    void theHistoryRefuses(String input) {
        assertThat(PrivateHistory.mayHoldPassword(input)).isTrue();
    }

    @Test
    void theHistoryTakesAColumnNamedUser() {
        assertThat(PrivateHistory.mayHoldPassword("SELECT * FROM t WHERE user = 'ann';"))
                .isFalse();
    }

    @Test
    void everyCommandHasHelp() {
        for (String command : Commands.NAMES) {
            List<String> page = Help.on(command, DATABASE);
            assertThat(String.join("\n", page)).contains(command);
        }
    }
}
