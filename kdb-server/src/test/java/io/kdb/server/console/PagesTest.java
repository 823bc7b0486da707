package io.kdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.SelectOption;
import io.kdb.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PagesTest extends BrowserCase {
    private static final String DRAWN_CANDLES =
            "JSON.stringify(echarts.getInstanceByDom(document.querySelector('.canvas')).getOption().series[0].data)";

    @BeforeEach
    void createMarket() {
        server.sql(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts)",
                "INSERT INTO ticks VALUES ('2026-09-10T10:00:01Z', 'A', 20.5, 100), ('2026-09-10T10:00:02Z', 'B,C', 7, 1)",
                """
                CREATE MATERIALIZED VIEW bars AS SELECT ts, sym, first(px) AS open, max(px) AS high, min(px) AS low,
                  last(px) AS close, sum(qty) AS volume FROM ticks SAMPLE BY 1m""");
    }

    @Test
    void listsEachKindOfView() {
        open("query");
        run("""
                CREATE VIEW large AS SELECT * FROM ticks WHERE qty > 50;
                CREATE VIEW totals AS SELECT sym, sum(qty) AS qty FROM ticks GROUP BY sym;
                CREATE CACHED VIEW counts AS SELECT count(*) AS n FROM ticks REFRESH ON COMMIT""");
        expect("aside [aria-label=Tables] .name").hasText("ticks");
        expect("[aria-label=Views] [aria-label=Simple] .name").hasText("large");
        expect("[aria-label=Views] [aria-label=Complex] .name").hasText("totals");
        expect("[aria-label=Views] [aria-label=Materialized] .name").hasText(new String[] {"bars", "counts"});
        expect("summary:has-text('bars') .state").hasText("valid · 0 ms");
        page.locator("summary:has-text('totals')").click();
        expect(".column").hasText(new String[] {"symsymbol", "qtylong"});
        run("CREATE VIEW top AS SELECT * FROM large; DROP VIEW large");
        expect("summary:has-text('top') .state").hasText("invalid");
    }

    @Test
    void aCandleMovesAfterAWrite() {
        open("live?name=bars");
        expect(".readout b").hasText(new String[] {"20.5", "20.5", "20.5", "20.5", "100"});
        ingest("ticks,sym=A px=21.25,qty=5i 1789034430");
        expect(".readout b").hasText(new String[] {"20.5", "21.25", "20.5", "21.25", "105"});
        assertThat(page.evaluate(DRAWN_CANDLES)).isEqualTo("[[20.5,21.25,20.5,21.25]]");

        page.getByLabel("Symbol").selectOption("B,C");
        expect(".readout b").hasText(new String[] {"7.0", "7.0", "7.0", "7.0", "1"});
        server.sql("DELETE FROM ticks WHERE sym = 'B,C'");
        expect("main").containsText("No rows yet");
    }

    @Test
    void aChartOfAnEmptyViewTakesTheFirstSymbolToCome() {
        server.sql("TRUNCATE TABLE ticks");
        open("live?name=bars");
        expect("main").containsText("No rows yet");
        ingest("ticks,sym=Z px=3,qty=5i 1789034430");
        expect("[aria-label=Symbol]").hasValue("Z");
        expect(".readout b").hasText(new String[] {"3.0", "3.0", "3.0", "3.0", "5"});
    }

    @Test
    void chartsOneTickerOfATableClusteredByExchange() {
        server.sql(
                "CREATE TABLE prints (ts TIMESTAMP, exchange SYMBOL, ticker SYMBOL, px DOUBLE) TIMESERIES(ts) KEY(exchange)",
                "INSERT INTO prints VALUES ('2026-09-10T10:00:01Z', 'X', 'A', 1.5), ('2026-09-10T10:00:02Z', 'X', 'B', 99.5)");
        open("query");
        run("SELECT * FROM prints");
        expect(".output").containsText("2 rows");
        page.getByText("Chart", new Page.GetByTextOptions().setExact(true)).click();
        expect(".query [aria-label=Symbol]").hasValue("A");

        open("live?name=prints");
        expect(".query").hasCount(0);
        expect("[aria-label=Symbol]").hasValue("A");
        expect(".readout b").hasText("1.5");
        button("Make a view of candles").click();
        expect(".editor").containsText("SELECT ts, ticker,");
    }

    @Test
    void logsInAndFollowsAsThatUser() {
        server.sql("CREATE USER ops WITH PASSWORD 'grüße: 1' ROLE admin");
        open("live?name=bars");
        page.getByLabel("User").fill("ops");
        logIn("wrong");
        expect("dialog [role=alert]").hasText("wrong user or password");
        logIn("grüße: 1");
        expect(".account").hasText("ops");
        ingest("ticks,sym=A px=19,qty=5i 1789034430", TestServer.basic("ops", "grüße: 1"));
        expect(".readout b").hasText(new String[] {"20.5", "20.5", "19.0", "19.0", "105"});
        button("Log out").click();
        expect("dialog.login").isVisible();
        expect("summary").hasCount(0);
    }

    @Test
    void importsADroppedFileAfterAPreview() {
        open("query");
        drop("ACME daily.csv", "Date,Close\n2026-01-02,1.5\n2026-01-05,2.5\n");
        expect(".import .banner").containsText("2 rows can go into the new table acme_daily");
        expectCells("2026-01-02T00:00:00.000Z", "1.5", "2026-01-05T00:00:00.000Z", "2.5");
        assertThat(server.rows("SHOW TABLES")).containsExactly("ticks");
        page.getByText("Options").click();
        page.getByLabel("Add columns").fill("symbol=ACME");
        button("Import").click();
        expect("main").containsText("2 rows imported into acme_daily");
        assertThat(server.rows("SELECT symbol, close FROM acme_daily")).containsExactly("ACME|1.5", "ACME|2.5");
        page.getByText("Chart it").click();
        expect(".readout b").hasText("2.5");
    }

    @Test
    void pointsOutTheOptionsThatAnAmbiguousFileNeeds() {
        page.setViewportSize(1000, 500);
        open("import");
        drop("days.csv", "day;px\n01/02/2026;1,234\n03/04/2026;2,500\n");
        for (int asked = 0; asked < 2; asked++) {
            expect(".import [role=alert]").isVisible();
            page.locator(".wanted select").first().selectOption(new SelectOption().setIndex(1));
        }
        expectCells("2026-02-01T00:00:00.000Z", "1234", "2026-04-03T00:00:00.000Z", "2500");
        assertThat(page.locator(".import .grid").boundingBox().height).isGreaterThan(200);
    }

    @Test
    void savesTheRowsThatAnImportSkipped() throws IOException {
        open("import");
        drop("ticks.csv", "ts,sym,px,qty\n2026-09-11,A,1,1\n2026-09-11,A,oops,1\n");
        expect(".import [role=alert]").containsText("oops");
        page.locator(".options").evaluate("options => options.open = true");
        page.getByLabel("A bad row").selectOption("skip");
        button("Import").click();
        expect("main").containsText("1 row imported into ticks");
        assertThat(Files.readString(
                        page.waitForDownload(() -> button("Save the bad rows").click())
                                .path()))
                .isEqualTo("ts,sym,px,qty\n2026-09-11,A,oops,1\n");
    }

    @Test
    void drawsEachViewAfterItsSourceWithItsLag() {
        server.sql(
                "CREATE MATERIALIZED VIEW hours AS SELECT ts, sym, max(high) AS high FROM bars SAMPLE BY 1h",
                "SYSTEM STOP VIEW hours");
        open("graph");
        expect(".node .name").hasText(new String[] {"ticks", "bars", "hours"});
        expect(".diagram > svg path").hasCount(2);
        expect(".node .state").containsText(new String[] {"valid · 0 ms", "stopped"});
        assertThat(page.locator(".node").all())
                .extracting(node -> node.boundingBox().x)
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void theMonitorFollowsTheStatistics() {
        open("monitor");
        expect("[aria-label='Materialized views'] td").containsText(new String[] {"bars", "ticks", "valid"});
        ingest("ticks,sym=A px=19,qty=5i 1789034430");
        expect(".card[aria-label=Tables] td:nth-child(2)").hasText("3");
    }

    @Test
    void theThemeIsRemembered() {
        String scheme = "getComputedStyle(document.body).colorScheme";
        open("query");
        assertThat(page.evaluate(scheme)).isEqualTo("light");
        button("Switch between light and dark").click();
        page.reload();
        assertThat(page.evaluate(scheme)).isEqualTo("dark");
    }

    private void ingest(String line, String... headers) {
        assertThat(server.post("/write?precision=s", line, headers).status()).isEqualTo(204);
    }

    private void logIn(String password) {
        page.getByLabel("Password").fill(password);
        page.keyboard().press("Enter");
    }

    private void drop(String name, String content) {
        page.evaluate("""
                ([name, content]) => {
                  const dataTransfer = new DataTransfer();
                  dataTransfer.items.add(new File([content], name));
                  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
                }""", List.of(name, content));
    }
}
