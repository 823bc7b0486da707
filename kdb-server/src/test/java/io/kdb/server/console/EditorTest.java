package io.kdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EditorTest extends BrowserCase {
    @Test
    void runsTheStatementAtTheCursorOrTheSelection() {
        open("query");
        write("SELECT 1;\nSELECT ';' /* ; /* ; */ ; */, E'\\';', $$;$$ -- ;\n, 20 + 3;");
        page.keyboard().press("Control+Enter");
        expectCells(";", "';", ";", "23");
        write("SELECT 20 + 3");
        page.keyboard().press("Home");
        for (int i = 0; i < "SELECT 20".length(); i++) {
            page.keyboard().press("Shift+ArrowRight");
        }
        button("Run").click();
        expectCells("20");
    }

    @Test
    void marksAnErrorWhereItIs() {
        open("query");
        run("SELECT '\uD83D\uDE00';\n\nSELECT '\uD83D\uDE00', nope");
        expect("[role=alert]").containsText("unknown column 'nope'");
        expect("[role=alert]").containsText("line 3, column 14 · 1 statement before it ran");
        expect(".mark-fault").isVisible();
        expect(".ace_gutter-cell.ace_error").hasText("3");
        page.keyboard().type(" ");
        expect(".mark-fault").hasCount(0);
    }

    @Test
    void completesTablesColumnsAndFunctions() {
        server.sql("CREATE TABLE quotes (\"best bid\" DOUBLE)", "INSERT INTO quotes VALUES (-2.5)");
        open("query");
        expect("summary").containsText("quotes");
        complete("SELECT 1 FROM quo", "quotes");
        complete(" q WHERE q.bes", "best bid");
        complete(" < vwa", "vwap");
        expect(".editor .ace_line").hasText("SELECT 1 FROM quotes q WHERE q.\"best bid\" < vwap");
    }

    @Test
    void enterStartsALineWhileTheListIsOpen() {
        open("query");
        page.keyboard().insertText("SELECT 1 AS sel");
        expect(".ace_autocomplete").isVisible();
        page.keyboard().press("Enter");
        expect(".editor .ace_line").hasText(new String[] {"SELECT 1 AS sel", ""});
    }

    @Test
    void cancellingEndsTheStatementOnTheServer() {
        String running = "SELECT id FROM queries() WHERE query LIKE 'SELECT sum%'";
        open("query");
        write("SELECT sum(sin(n)) FROM generate_series(1, 1000000000000) AS t(n)");
        button("Run").click();
        page.waitForCondition(() -> !server.rows(running).isEmpty());
        button("Cancel").click();
        expect(".output").hasText("Cancelled");
        page.waitForCondition(() -> server.rows(running).isEmpty());
        run("SELECT 7");
        expectCells("7");
    }

    @Test
    void aTransactionSpansRuns() {
        server.sql("CREATE TABLE t (n INT)");
        open("query");
        run("BEGIN; INSERT INTO t VALUES (1)");
        expect("text=In a transaction").isVisible();
        assertThat(server.rows("SELECT n FROM t")).isEmpty();
        run("COMMIT");
        expect("text=In a transaction").isHidden();
        assertThat(server.rows("SELECT n FROM t")).containsExactly("1");
    }

    @Test
    void historyOutlastsAReloadAndHoldsNoPassword() {
        open("query");
        run("SELECT 41 + 1");
        run("CREATE USR ann WITH PASSWORD 'hunter2'");
        page.reload();
        button("History").click();
        expect(".history code").hasText(new String[] {"SELECT 41 + 1"});
        assertThat((String) page.evaluate("JSON.stringify([localStorage, sessionStorage])"))
                .contains("41 + 1")
                .doesNotContain("hunter2");
    }

    @Test
    void explainsAsATreeAndRunsNothing() {
        server.sql("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");
        open("query");
        write("SELECT sum(n) FROM t; DELETE FROM t");
        page.keyboard().press("Control+a");
        button("Explain").click();
        expect(".plan li li .step").containsText("scan t");
        assertThat(server.rows("SELECT n FROM t")).containsExactly("1");
    }

    @Test
    void anEmptyDatabaseOffersAnExampleThatRuns() {
        open("query");
        button("Run an example").click();
        expect("[role=columnheader] b")
                .hasText(new String[] {"ts", "symbol", "open", "high", "low", "close", "volume"});
    }

    private void complete(String typed, String offered) {
        page.keyboard().insertText(typed);
        expect(".ace_autocomplete .ace_selected").containsText(offered);
        page.keyboard().press("Tab");
    }
}
