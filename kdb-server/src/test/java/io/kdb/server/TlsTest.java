package io.kdb.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    @TempDir
    private static Path folder;

    private static KeyStore store;
    private static Path certificate;
    private static Path key;

    @BeforeAll
    static void makeCertificate() throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(
                "-genkeypair -alias kdb -keyalg EC -dname CN=kdb -ext san=ip:127.0.0.1 -keystore keys -storepass testing"
                        .split(" ")));
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        char[] password = "testing".toCharArray();
        store = KeyStore.getInstance(folder.resolve("keys").toFile(), password);
        certificate = pem("cert.pem", "CERTIFICATE", store.getCertificate("kdb").getEncoded());
        key = pem("key.pem", "PRIVATE KEY", store.getKey("kdb", password).getEncoded());
    }

    private static Path pem(String name, String label, byte[] content) throws Exception {
        String text = Base64.getMimeEncoder().encodeToString(content);
        return Files.writeString(
                folder.resolve(name), "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, text, label));
    }

    @Test
    void oneCertificateServesBothPorts() throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        try (TestServer server =
                        new TestServer(options -> options.tls(certificate, key).maxConnections(1));
                HttpClient client = HttpClient.newBuilder().sslContext(tls).build();
                var connection = DriverManager.getConnection(
                        server.jdbcUrl() + "?user=admin&sslmode=verify-full&sslrootcert=" + certificate);
                var result = connection.createStatement().executeQuery("SELECT 7")) {
            assertThat(result.next()).isTrue();
            assertThat(server.server().url()).startsWith("https://");
            var request = HttpRequest.newBuilder(URI.create(server.server().url() + "/exec?query=SELECT+7"));
            assertThat(client.send(request.build(), BodyHandlers.ofString()).body())
                    .contains("[[7]]");
        }
    }

    @Test
    void aLoginIsBoundToTheCertificateAndNeverInPlainText() throws Exception {
        try (TestServer server =
                new TestServer(options -> options.tls(certificate, key).adminPassword("secret"))) {
            String url = server.jdbcUrl() + "?user=admin&password=secret&sslmode=";
            for (String binding : List.of("require", "disable")) {
                try (var connection = DriverManager.getConnection(url + "require&channelBinding=" + binding)) {
                    assertThat(connection.isValid(0)).isTrue();
                }
            }
            assertThatThrownBy(() -> DriverManager.getConnection(url + "disable"))
                    .hasMessageContaining("sslmode=require");
        }
    }

    @Test
    void aWrongFileIsNamed() throws Exception {
        for (String algorithm : List.of("EC", "RSA")) {
            byte[] other = KeyPairGenerator.getInstance(algorithm)
                    .generateKeyPair()
                    .getPrivate()
                    .getEncoded();
            assertRefused(
                    certificate, pem("other.pem", "PRIVATE KEY", other), "is not the key of the first certificate");
        }
        assertRefused(key, key, "(--tls-cert) has no BEGIN CERTIFICATE block");
        assertRefused(certificate, pem("old.pem", "RSA PRIVATE KEY", new byte[3]), "openssl pkey -in");
        assertRefused(certificate, folder.resolve("missing"), "(--tls-key): no such file");
    }

    private static void assertRefused(Path certificateFile, Path keyFile, String message) {
        assertThatThrownBy(() -> new TestServer(options -> options.tls(certificateFile, keyFile)))
                .isInstanceOf(StartException.class)
                .hasMessageContaining(message);
    }
}
