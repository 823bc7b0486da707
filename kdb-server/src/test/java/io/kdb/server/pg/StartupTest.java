package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StartupTest {
    private static final int SSL_REQUEST = 80_877_103;
    private static final int GSS_REQUEST = 80_877_104;

    @AutoClose
    private static final TestServer SERVER = new TestServer();

    @Test
    void reportsTheSettingsThatDriversRead() throws IOException {
        assertThat(login("application_name", "feed"))
                .startsWith("R 0")
                .contains(
                        "S server_encoding=UTF8",
                        "S client_encoding=UTF8",
                        "S integer_datetimes=on",
                        "S TimeZone=UTC",
                        "S standard_conforming_strings=on",
                        "S application_name=feed",
                        "K")
                .anyMatch(reply -> reply.startsWith("S server_version=15."))
                .endsWith("Z I");
    }

    @Test
    void takesSettingsFromOptions() throws IOException {
        assertThat(login("options", "-c timezone=Asia/Kathmandu --application-name=two\\ words"))
                .contains("S TimeZone=Asia/Kathmandu", "S application_name=two words");
    }

    @Test
    void refusesASettingThatItCannotHonour() throws IOException {
        assertThat(login("TimeZone", "Mars/Olympus")).anyMatch(reply -> reply.matches("E FATAL .*Mars/Olympus.*"));
        assertThat(login("client_encoding", "LATIN1")).anyMatch(reply -> reply.matches("E FATAL .*UTF8.*"));
        assertThat(login("options", "-x")).anyMatch(reply -> reply.matches("E FATAL .*-c name=value.*"));
    }

    @Test
    void declinesEncryptionAndGoesOn() throws IOException {
        try (RawClient client = new RawClient(SERVER)) {
            assertThat(client.start(GSS_REQUEST).readByte()).isEqualTo('N');
            assertThat(client.start(SSL_REQUEST).readByte()).isEqualTo('N');
            assertThat(client.start(RawClient.VERSION, "user", "anyone", "").replies())
                    .endsWith("Z I");
        }
    }

    @Test
    void offersItsOwnVersionToANewerClient() throws IOException {
        try (RawClient client = new RawClient(SERVER)) {
            assertThat(client.start(RawClient.VERSION + 2, "user", "admin", "_pq_.x", "1", "")
                            .replies())
                    .startsWith("v " + RawClient.VERSION + " 1 _pq_.x\0", "R 0")
                    .endsWith("Z I");
        }
    }

    private static List<String> login(String name, String value) throws IOException {
        try (RawClient client = new RawClient(SERVER)) {
            return client.start(RawClient.VERSION, "user", "admin", name, value, "")
                    .replies();
        }
    }
}
