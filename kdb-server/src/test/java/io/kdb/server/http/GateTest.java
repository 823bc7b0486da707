package io.kdb.server.http;

import static io.kdb.server.TestServer.basic;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.RawHttp;
import io.kdb.server.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
    private static final String QUERY = "/exec?query=SELECT+1";

    @AutoClose
    private static final TestServer OPEN = new TestServer();

    @AutoClose
    private static final TestServer GUARDED = new TestServer(options -> options.adminPassword("first"));

    @BeforeAll
    static void addUsers() {
        GUARDED.sql(
                "CREATE USER ann WITH PASSWORD 'a:b ü' ROLE reader", "CREATE USER feed WITH PASSWORD 'f' ROLE writer");
    }

    @ParameterizedTest
    @ValueSource(strings = {QUERY, "/exp", "/write", "/imp", "/api/subscribe", "/api/stats", "/metrics", "/ping/x"})
    void onceThereIsAUserRoutesAskWhoIsCalling(String path) {
        TestServer.Response response = GUARDED.get(path);
        assertThat(response.status()).isEqualTo(401);
        assertThat(response.headers().firstValue("WWW-Authenticate").orElseThrow())
                .startsWith("Basic ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/ping", "/health", "/settings"})
    void probesNeedNoPassword(String path) {
        assertThat(GUARDED.get(path).status()).isBetween(200, 204);
    }

    @Test
    void takesBasicAndToken() {
        assertThat(GUARDED.get(QUERY, basic("ann", "a:b ü")).status()).isEqualTo(200);
        assertThat(GUARDED.get(QUERY, "Authorization", "Token admin:first").status())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Token admin:secret",
                "Token nobody:secret",
                "Token secret",
                "Basic secret!",
                "Basic",
                "Token admin:"
            })
    void refusesWrongCredentialsWithoutRepeatingThem(String header) {
        TestServer.Response response = GUARDED.get(QUERY, "Authorization", header);
        assertThat(response.status()).isEqualTo(401);
        assertThat(response.error()).isNotBlank().doesNotContain("secret");
    }

    @Test
    void theCallersRoleDecidesWhatARouteDoes() {
        String[] reader = basic("ann", "a:b ü");
        assertThat(GUARDED.post("/write", "ticks px=1", reader).status()).isEqualTo(403);
        assertThat(GUARDED.post("/imp?name=ticks", "px\n1\n", reader).status()).isEqualTo(403);
        assertThat(GUARDED.post("/write", "ticks px=2", basic("feed", "f")).status())
                .isEqualTo(204);
        assertThat(GUARDED.post("/exec", "DROP TABLE ticks", basic("feed", "f")).status())
                .isEqualTo(403);
        assertThat(GUARDED.rows("SELECT count(*) FROM ticks")).containsExactly("1");
    }

    @Test
    void aPasswordThatWasAcceptedEndsWithAChangeOfItsUser() {
        GUARDED.sql("CREATE USER bob WITH PASSWORD 'old' ROLE reader");
        assertThat(GUARDED.get(QUERY, basic("bob", "old")).status()).isEqualTo(200);
        GUARDED.sql("ALTER USER bob WITH PASSWORD 'new'");
        assertThat(GUARDED.get(QUERY, basic("bob", "old")).status()).isEqualTo(401);
        assertThat(GUARDED.get(QUERY, basic("bob", "new")).status()).isEqualTo(200);
        GUARDED.sql("DROP USER bob");
        assertThat(GUARDED.get(QUERY, basic("bob", "new")).status()).isEqualTo(401);
    }

    @ParameterizedTest
    @CsvSource({"Sec-Fetch-Site,same-origin", "X-Requested-With,fetch"})
    void theServersOwnPageGetsNoBrowserDialog(String header, String value) {
        TestServer.Response response = GUARDED.get(QUERY, header, value);
        assertThat(response.status()).isEqualTo(401);
        assertThat(response.headers().firstValue("WWW-Authenticate")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Origin,https://elsewhere.example",
        "Origin,null",
        "Origin,http://127.0.0.1:1",
        "Sec-Fetch-Site,cross-site",
        "Sec-Fetch-Site,same-site"
    })
    void aPageFromElsewhereIsRefused(String header, String value) {
        TestServer.Response response = OPEN.post("/exec", "CREATE TABLE planted (x INT)", header, value);
        assertThat(response.status()).isEqualTo(403);
        assertThat(response.error()).contains(header);
        assertThat(OPEN.rows("SHOW TABLES")).isEmpty();
        assertThat(GUARDED.get(QUERY, header, value, "Authorization", "Token admin:first")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void theServersOwnPageAndTheAddressBarAreLetIn() {
        assertThat(OPEN.get(QUERY, "Origin", OPEN.url(), "Sec-Fetch-Site", "same-origin")
                        .status())
                .isEqualTo(200);
        assertThat(OPEN.get(QUERY, "Sec-Fetch-Site", "none").status()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "LocalHost:9000,200",
        "127.0.0.1,200",
        "[::1]:9000,200",
        "elsewhere.example,403",
        "127.0.0.1.elsewhere.example,403",
        "0.0.0.0,403"
    })
    void withNoUsersTheHostMustBeLoopback(String host, int status) throws IOException {
        try (RawHttp client = new RawHttp(OPEN)) {
            assertThat(client.send("GET " + QUERY + " HTTP/1.1", "Host: " + host, "")
                            .status())
                    .isEqualTo(status);
        }
    }

    @Test
    void withUsersAnyHostWillDo() throws IOException {
        try (RawHttp client = new RawHttp(GUARDED)) {
            client.send("GET " + QUERY + " HTTP/1.1", "Host: db.example", "Authorization: Token admin:first", "");
            assertThat(client.status()).isEqualTo(200);
        }
    }
}
