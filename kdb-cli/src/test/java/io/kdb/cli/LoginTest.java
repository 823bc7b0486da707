package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Settings;
import io.kdb.server.Server;
import io.kdb.server.ServerOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --url} with TLS and a password. */
class LoginTest {
    private static final String SECRET = "pässword";

    @TempDir
    Path folder;

    @Test
    void bothTheServerAndTheUserMustBeKnown() throws Exception {
        try (Database database = Database.temporary(Settings.defaults());
                Server server = Server.start(database, withTls().adminPassword(SECRET))) {
            String url = server.url();
            String trust = "--tls-ca=" + folder.resolve("CERTIFICATE");
            String right = "--password-file=" + Files.writeString(folder.resolve("right"), SECRET + "\r\n");
            String wrong = "--password-file=" + Files.writeString(folder.resolve("wrong"), "guess");

            assertThat(whoAmI(url, trust, "--user=admin", right)).isEqualTo(new Run(0, "u\nadmin\n", ""));
            assertThat(whoAmI(url, "--user=admin", right).err()).contains("certificate is not accepted", "--tls-ca");
            assertThat(whoAmI(url.replace("127.0.0.1", "localhost"), trust).err())
                    .contains("certificate is not accepted");
            assertThat(whoAmI(url, trust).err()).contains("refused", "--user");
            assertThat(whoAmI(url, trust, "--user=admin", wrong).err())
                    .contains("refused")
                    .doesNotContain("guess");
        }
    }

    private static Run whoAmI(String url, String... flags) {
        Stream<String> query = Stream.of("sql", "--url", url, "--format=csv", "-c", "SELECT current_user AS u");
        return Run.of(Stream.concat(query, Stream.of(flags)).toArray(String[]::new));
    }

    private ServerOptions withTls() throws Exception {
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool") + "\n"
                + "-genkeypair -keyalg EC -dname CN=kdb -ext san=ip:127.0.0.1 -keystore keys -storepass testing"
                        .replace(' ', '\n');
        new ProcessBuilder(keytool.lines().toList())
                .directory(folder.toFile())
                .start()
                .waitFor();
        char[] password = "testing".toCharArray();
        KeyStore keys = KeyStore.getInstance(folder.resolve("keys").toFile(), password);
        Path certificate = pem("CERTIFICATE", keys.getCertificate("mykey").getEncoded());
        Path key = pem("PRIVATE KEY", keys.getKey("mykey", password).getEncoded());
        return new ServerOptions().httpPort(0).pgPort(0).tls(certificate, key);
    }

    private Path pem(String label, byte[] content) throws Exception {
        String text = Base64.getMimeEncoder().encodeToString(content);
        return Files.writeString(
                folder.resolve(label), "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n");
    }
}
