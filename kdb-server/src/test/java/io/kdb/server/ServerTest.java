package io.kdb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ServerTest {
    @AutoClose
    private static final TestServer SERVER = new TestServer();

    @Test
    void anUnknownRouteIsAnErrorInJson() {
        assertThat(SERVER.get("/ping").status()).isEqualTo(204);
        TestServer.Response response = SERVER.get("/nowhere");
        assertThat(response.status()).isEqualTo(404);
        assertThat(response.error()).contains("/nowhere");
    }

    @Test
    void anHttpPortInUseIsOneLine() {
        assertThatThrownBy(() -> new TestServer(options -> options.httpPort(SERVER.httpPort())))
                .hasMessage(
                        "port %d is in use; stop what listens there, or choose another with --http-port",
                        SERVER.httpPort());
    }
}
