package io.kdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.kdb.server.TestServer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/**
 * Gives each test a new server, and a page in the machine's own Chromium. A test also fails if a script throws, the
 * content security policy is violated, or the page asks anything of another address.
 */
abstract class BrowserCase {
    private static final double PATIENCE_MILLIS = 60_000;

    private static Playwright playwright;
    private static Browser browser;

    @AutoClose
    final TestServer server = new TestServer();

    Page page;

    private final List<String> faults = new ArrayList<>();

    @BeforeEach
    void openPage() {
        if (browser == null) {
            launch(program("chromium"), program("node"));
        }
        page = browser.newPage();
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                faults.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().contains(server.url())) {
                faults.add(request.url());
            }
        });
    }

    @AfterEach
    void closePage() {
        if (page != null) {
            page.context().close();
        }
        assertThat(faults).isEmpty();
    }

    @AfterAll
    static void closeBrowser() {
        if (playwright != null) {
            playwright.close();
        }
        playwright = null;
        browser = null;
    }

    private static void launch(Path chromium, Path node) {
        Map<String, String> variables =
                Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1", "PLAYWRIGHT_NODEJS_PATH", node.toString());
        playwright = Playwright.create(new Playwright.CreateOptions().setEnv(variables));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(chromium)
                        .setArgs(List.of("--disable-gpu", "--disable-quic")));
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
    }

    private static Path program(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        String missing = name + " is not on the PATH, and the browser tests need it";
        assumeTrue(found.isPresent() || System.getenv("KDB_REQUIRE_CLIENTS") != null, missing);
        return found.orElseThrow(() -> new AssertionError(missing));
    }

    void open(String address) {
        page.navigate(server.url() + "/#" + address);
    }

    /** Replaces the editor's text. */
    void write(String sql) {
        page.locator(".editor").click();
        page.keyboard().press("Control+a");
        page.keyboard().insertText(sql);
    }

    void run(String script) {
        write(script);
        page.keyboard().press("Control+Shift+Enter");
        expect(".query[aria-busy]").hasCount(0);
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Its assertions wait until they hold. */
    LocatorAssertions expect(String selector) {
        return PlaywrightAssertions.assertThat(page.locator(selector));
    }

    void expectCells(String... texts) {
        expect("[role=gridcell]").hasText(texts);
    }
}
