package io.kdb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.server.port.Listener;
import io.kdb.server.port.PortLimits;
import io.kdb.sql.access.Accounts;
import io.kdb.sql.access.Verifier;
import io.kdb.sql.session.Engine;
import io.kdb.sql.syntax.Role;
import java.net.InetSocketAddress;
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
    void onlyLoopbackIsServedUntilThereIsAnAdmin() {
        assertThatThrownBy(() -> new TestServer(options -> options.bind("0.0.0.0")).close())
                .isInstanceOf(StartException.class)
                .hasMessageContainingAll("--bind 0.0.0.0", "KDB_ADMIN_PASSWORD");
        assertThatThrownBy(() -> new TestServer(options -> options.adminPassword("")).close())
                .hasMessageContaining("KDB_ADMIN_PASSWORD");
    }

    @Test
    void theAdminPasswordDoesNotReplaceOneThatIsStored() {
        try (TestServer first = new TestServer(options -> options.adminPassword("one"));
                Server _ = Server.start(
                        first.database(),
                        new ServerOptions().httpPort(0).pgPort(0).adminPassword("two"))) {
            assertThat(first.get("/api/stats", TestServer.basic("admin", "one")).status())
                    .isEqualTo(200);
            assertThat(first.get("/api/stats", TestServer.basic("admin", "two")).status())
                    .isEqualTo(401);
        }
    }

    @Test
    void anHttpPortInUseIsOneLine() {
        assertThatThrownBy(() -> new TestServer(options -> options.httpPort(SERVER.httpPort())))
                .hasMessage(
                        "port %d is in use; stop what listens there, or choose another with --http-port",
                        SERVER.httpPort());
    }

    @Test
    void anAdminAllowsEveryInterface() {
        Listener everywhere = new Listener(new InetSocketAddress(0), null, PortLimits.DEFAULT);
        try (Database database = Database.temporary(Settings.defaults())) {
            Accounts accounts = database.unwrap(Engine.class).accounts();
            accounts.create("feed", Role.WRITER, Verifier.of("f"));
            assertThatThrownBy(() -> Server.settleAccess(accounts, new ServerOptions(), everywhere))
                    .isInstanceOf(StartException.class);
            Server.settleAccess(accounts, new ServerOptions().adminPassword("root"), everywhere);
            Server.settleAccess(accounts, new ServerOptions(), everywhere);
            assertThat(accounts.authenticate("admin", "root")).isPresent();
        }
    }
}
