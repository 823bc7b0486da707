package io.kdb.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A certificate chain, the server's own first, and its private key. They may be in one file. */
record PemFiles(Path certificate, Path key) {
    /** The key store never leaves memory, but must have one. */
    private static final char[] NO_PASSWORD = {};

    SSLContext toContext() {
        try {
            List<Certificate> chain = readChain();
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setKeyEntry(
                    "kdb", readKey(chain.getFirst().getPublicKey()), NO_PASSWORD, chain.toArray(Certificate[]::new));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, NO_PASSWORD);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new StartException(
                    "cannot use %s and %s for TLS (--tls-cert, --tls-key): %s"
                            .formatted(certificate, key, e.getMessage()),
                    e);
        }
    }

    private List<Certificate> readChain() throws GeneralSecurityException {
        List<Certificate> chain = new ArrayList<>();
        for (byte[] block : blocks(certificate, "--tls-cert", "CERTIFICATE")) {
            chain.add(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(block)));
        }
        if (chain.isEmpty()) {
            throw new StartException(certificate + " (--tls-cert) has no BEGIN CERTIFICATE block");
        }
        return chain;
    }

    private PrivateKey readKey(PublicKey certified) throws GeneralSecurityException {
        List<byte[]> blocks = blocks(key, "--tls-key", "PRIVATE KEY");
        if (blocks.isEmpty()) {
            throw new StartException(
                    key + " (--tls-key) has no BEGIN PRIVATE KEY block; convert a key of another form, or"
                            + " one with a password, with: openssl pkey -in " + key + " -out key.pem");
        }
        String mismatch = key + " (--tls-key) is not the key of the first certificate in " + certificate;
        try {
            PrivateKey found = KeyFactory.getInstance(certified.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(blocks.getFirst()));
            if (!arePair(found, certified)) {
                throw new StartException(mismatch);
            }
            return found;
        } catch (InvalidKeySpecException e) {
            throw new StartException(mismatch, e);
        }
    }

    /** Unchecked, a wrong key would show only as a failed handshake at each client. */
    private static boolean arePair(PrivateKey secret, PublicKey certified) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (secret.getAlgorithm()) {
                    case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> secret.getAlgorithm();
                });
        signature.initSign(secret);
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        return signature.verify(signed);
    }

    private static List<byte[]> blocks(Path file, String flag, String label) {
        try {
            return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                    .matcher(Files.readString(file, ISO_8859_1))
                    .results()
                    .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                    .toList();
        } catch (IOException e) {
            String reason = e instanceof NoSuchFileException ? "no such file" : e.toString();
            throw new StartException("cannot read " + file + " (" + flag + "): " + reason, e);
        }
    }
}
