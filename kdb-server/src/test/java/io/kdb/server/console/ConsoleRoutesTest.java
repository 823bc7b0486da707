package io.kdb.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleRoutesTest {
    @AutoClose
    private static final TestServer SERVER = new TestServer(options -> options.adminPassword("secret"));

    @ParameterizedTest
    @ValueSource(strings = {"/", "/console/app/main.js", "/console/lib/ace.css", "/console/lib/echarts.js"})
    void filesNeedNoPasswordAndCarryThePolicy(String path) {
        TestServer.Response response = SERVER.get(path);
        assertThat(response.status()).isEqualTo(200);
        assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void aCurrentCopyIsNotSentAgain() {
        String tag = SERVER.get("/").headers().firstValue("ETag").orElseThrow();
        assertThat(SERVER.get("/", "If-None-Match", tag).status()).isEqualTo(304);
        assertThat(SERVER.get("/console/app/main.js", "If-None-Match", tag).status())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/console/app/none.js", "/console/../api/stats", "/console/..%2Fserver/x.js", "/*"})
    void nothingElseIsOpen(String path) {
        assertThat(SERVER.get(path).status()).isBetween(400, 404);
    }
}
