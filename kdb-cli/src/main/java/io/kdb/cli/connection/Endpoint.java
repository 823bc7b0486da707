package io.kdb.cli.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** A server's HTTP port, and who calls it. Redirects are not followed, so a password goes nowhere else. */
public final class Endpoint implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final String url;
    private final @Nullable String authorization;
    private final HttpClient client;

    /** A user's name and password. */
    public record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }

    /** Trusts the certificates in a PEM file, if one is given, and otherwise those that the JDK trusts. */
    public Endpoint(URI url, @Nullable Login login, @Nullable Path trusted) throws IOException {
        this.url = url.toString().replaceFirst("/+$", "");
        authorization = login == null
                ? null
                : "Basic " + Base64.getEncoder().encodeToString((login.user + ":" + login.password).getBytes(UTF_8));
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_TIMEOUT);
        client = (trusted == null ? builder : builder.sslContext(trusting(trusted))).build();
    }

    private static SSLContext trusting(Path file) throws IOException {
        try (InputStream pem = Files.newInputStream(file)) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                store.setCertificateEntry(String.valueOf(store.size()), one);
            }
            if (store.size() == 0) {
                throw new GeneralSecurityException("it is empty");
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(file + " holds no certificate in PEM form (--tls-ca): " + e.getMessage(), e);
        }
    }

    HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path));
        return authorization == null ? request : request.header("Authorization", authorization);
    }

    CompletableFuture<HttpResponse<InputStream>> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), BodyHandlers.ofInputStream());
    }

    /** Sends a request whose reply has no body, and waits for it a while. Returns whether the server answered. */
    boolean tell(String method, String path, Duration patience) {
        HttpRequest request = request(path)
                .method(method, HttpRequest.BodyPublishers.noBody())
                .timeout(patience)
                .build();
        return client.sendAsync(request, BodyHandlers.discarding())
                .handle((_, failure) -> failure == null)
                .join();
    }

    /** Why a request failed, in words for a user. */
    static String reason(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return switch (failure) {
            case ConnectException _ ->
                root instanceof UnresolvedAddressException
                        ? "the host is unknown"
                        : "nothing answers there; is kdb serve running?";
            case SSLHandshakeException _ ->
                "its certificate is not accepted (" + root.getMessage() + "); --tls-ca FILE names one to trust";
            default -> root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
        };
    }

    @Override
    public String toString() {
        return url;
    }

    @Override
    public void close() {
        client.shutdownNow();
    }
}
