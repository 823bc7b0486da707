package io.kdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultTest extends BrowserCase {
    private static final String AWKWARD = """
            SELECT 9223372036854775807 AS n, 1.50::DECIMAL(5, 2) AS d, '2026-09-10T01:02:03.123456789Z'::TIMESTAMP AS t,
              '=1+1' AS "@f", 'a,"b" 12' AS q, '' AS e, NULL::INT AS z, -1.0 AS m""";

    @Test
    void showsAndDownloadsExactValues() throws IOException {
        open("query");
        run(AWKWARD);
        expect("[role=gridcell]")
                .containsText(new String[] {"9223372036854775807", "1.50", "2026-09-10T01:02:03.123456789Z", "=1+1"});
        assertThat(download("Download", "CSV, exact"))
                .isEqualTo(server.post("/exp", AWKWARD).body());
        assertThat(download("Download", "CSV for spreadsheets"))
                .contains("'=1+1")
                .isEqualTo(server.post("/exp?fmt=spreadsheet", AWKWARD).body());
    }

    @Test
    void sortsByValueAndCopiesTheSelection() {
        page.context().grantPermissions(List.of("clipboard-read"));
        open("query");
        run("""
                SELECT n, t::TIMESTAMP AS t FROM (VALUES (9007199254740993, '2026-01-01T00:00:00.100000001Z'), (NULL, NULL),
                  (9007199254740992, '2026-01-01T00:00:00.200Z'), (95, '2026-01-01T00:00:00.100Z')) AS v(n, t)""");
        page.locator("[role=columnheader][title=n]").click();
        expect("[role=gridcell].numeric").hasText(new String[] {"95", "9007199254740992", "9007199254740993", "NULL"});
        page.locator("[role=columnheader][title=t]").click();
        expect("[role=gridcell].numeric").hasText(new String[] {"95", "9007199254740993", "9007199254740992", "NULL"});
        page.locator("[role=gridcell]").first().click();
        page.keyboard().press("Shift+ArrowDown");
        page.keyboard().press("Shift+End");
        page.keyboard().press("Control+c");
        assertThat(page.evaluate("navigator.clipboard.readText()"))
                .isEqualTo("95\t2026-01-01T00:00:00.100Z\n9007199254740993\t2026-01-01T00:00:00.100000001Z");
    }

    @Test
    void scrollsThroughAHundredThousandRowsAndDownloadsTheRest() throws IOException {
        open("query");
        run("SELECT n FROM generate_series(1, 100500) AS t(n)");
        expect(".output .summary").containsText("The first 100,000 rows");
        page.locator(".grid").press("Control+End");
        expect(".cell.focus").hasText("100000");
        expect(".cell.focus").isInViewport();
        assertThat(page.locator("[role=row]").count()).isLessThan(100);
        assertThat(download("Download all", "CSV, exact")).hasLineCount(100_501);
    }

    @Test
    void namesAndValuesAreNeverMarkup() {
        server.sql(
                "CREATE TABLE t (ts TIMESTAMP, s SYMBOL, \"<u>c</u>\" DOUBLE) TIMESERIES(ts)",
                "INSERT INTO t VALUES ('2026-01-01', '<u>s</u>', 1), ('2026-01-02', '<u>s</u>', 2)");
        open("query");
        page.locator("summary").click();
        expect(".column").containsText(new String[] {"<u>c</u>"});
        run("SELECT * FROM t");
        expect("[role=gridcell]").containsText(new String[] {"<u>s</u>"});
        expect("u").hasCount(0);
        button("Chart").click();
        page.locator(".canvas").hover();
        expect(".readout").containsText("<u>c</u>");
        expect("u").hasCount(0);
        run("SELECT \"<u>e</u>\"");
        expect("[role=alert]").containsText("<u>e</u>");
        expect("u").hasCount(0);
    }

    @Test
    void chartsOneSymbolsCandlesInTimeOrder() {
        open("query");
        run("""
                SELECT t::TIMESTAMP AS day, symbol, 1 AS open, 9 AS high, 0 AS low, close
                FROM (VALUES ('2026-01-02', 'A', 2), ('2026-01-01', 'A', 3), ('2026-01-01', 'B', 4)) AS v(t, symbol, close)""");
        button("Chart").click();
        expect(".chart [aria-pressed=true]").hasText("Candles");
        expect(".readout b").hasText(new String[] {"1", "9", "0", "2"});
        page.getByLabel("Symbol").selectOption("B");
        expect(".readout b").hasText(new String[] {"1", "9", "0", "4"});
    }

    private String download(String menu, String entry) throws IOException {
        button(menu).click();
        return Files.readString(
                page.waitForDownload(() -> button(entry).click()).path());
    }
}
