package io.kdb.sql.access;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What SCRAM-SHA-256 keeps of a password (RFC 5802): enough to check it, and not enough to log in. */
public final class Verifier {
    private static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_256;
    private static final StringPreparation PREPARATION = StringPreparation.POSTGRESQL_PREPARATION;
    private static final String PREFIX = "SCRAM-SHA-256$";
    private static final Pattern TEXT = Pattern.compile(
            Pattern.quote(PREFIX) + "([1-9]\\d{3,5}):((?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)"
                    + "\\$([A-Za-z0-9+/]{43}=):([A-Za-z0-9+/]{43}=)");
    private static final int ITERATIONS = 4096;
    private static final int SALT_BYTES = 16;
    private static final int MAX_PASSWORD_LENGTH = 1024;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** It lives only in this process, so the digests made with it are of no use outside. */
    private static final byte[] PROCESS_KEY = ScramFunctions.salt(32, RANDOM);

    private static final byte[] DECOY_KEY = ScramFunctions.salt(32, RANDOM);

    private final int iterations;
    private final byte[] salt;
    private final byte[] storedKey;
    private final byte[] serverKey;

    /** A digest of the password once it has been seen, since HTTP sends it with every request. */
    private volatile byte @Nullable [] accepted;

    private Verifier(int iterations, byte[] salt, byte[] storedKey, byte[] serverKey) {
        this.iterations = iterations;
        this.salt = salt;
        this.storedKey = storedKey;
        this.serverKey = serverKey;
    }

    /** With a new salt. A text that is a verifier already, as psql's {@code \password} sends, is taken as one. */
    public static Verifier of(String password) {
        if (password.startsWith(PREFIX)) {
            return parse(password);
        }
        if (!isPossible(password)) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a password has from 1 to " + MAX_PASSWORD_LENGTH + " characters");
        }
        return derive(password, ScramFunctions.salt(SALT_BYTES, RANDOM), ITERATIONS);
    }

    /** For a name that is no user's: it has the same salt each time, as a real one would, and matches no password. */
    static Verifier decoy(String name) {
        byte[] salt = ScramFunctions.hmac(MECHANISM, DECOY_KEY, name.getBytes(StandardCharsets.UTF_8));
        return new Verifier(
                ITERATIONS,
                Arrays.copyOf(salt, SALT_BYTES),
                ScramFunctions.salt(32, RANDOM),
                ScramFunctions.salt(32, RANDOM));
    }

    static Verifier parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new SqlException(
                    SqlState.INVALID_PARAMETER_VALUE, "the password begins like a SCRAM verifier, but is not one");
        }
        Base64.Decoder base64 = Base64.getDecoder();
        return new Verifier(
                Integer.parseInt(parts.group(1)),
                base64.decode(parts.group(2)),
                base64.decode(parts.group(3)),
                base64.decode(parts.group(4)));
    }

    /** PostgreSQL's form: {@code SCRAM-SHA-256$iterations:salt$storedKey:serverKey}. */
    String text() {
        Base64.Encoder base64 = Base64.getEncoder();
        return PREFIX + iterations + ":" + base64.encodeToString(salt) + "$" + base64.encodeToString(storedKey) + ":"
                + base64.encodeToString(serverKey);
    }

    public boolean matches(String password) {
        if (!isPossible(password)) {
            return false;
        }
        byte[] digest = digest(password);
        if (MessageDigest.isEqual(digest, accepted)) {
            return true;
        }
        boolean matches = MessageDigest.isEqual(derive(password, salt, iterations).storedKey, storedKey);
        if (matches) {
            accepted = digest;
        }
        return matches;
    }

    public int iterations() {
        return iterations;
    }

    public byte[] salt() {
        return salt.clone();
    }

    public byte[] storedKey() {
        return storedKey.clone();
    }

    public byte[] serverKey() {
        return serverKey.clone();
    }

    private static boolean isPossible(String password) {
        try {
            return password.length() <= MAX_PASSWORD_LENGTH && PREPARATION.normalize(password.toCharArray()).length > 0;
        } catch (IllegalArgumentException _) {
            // It is empty, or has only characters that SASLprep drops.
            return false;
        }
    }

    private static Verifier derive(String password, byte[] salt, int iterations) {
        byte[] salted = ScramFunctions.saltedPassword(MECHANISM, PREPARATION, password.toCharArray(), salt, iterations);
        return new Verifier(
                iterations,
                salt,
                ScramFunctions.storedKey(MECHANISM, ScramFunctions.clientKey(MECHANISM, salted)),
                ScramFunctions.serverKey(MECHANISM, salted));
    }

    private static byte[] digest(String password) {
        return ScramFunctions.hmac(MECHANISM, PROCESS_KEY, password.getBytes(StandardCharsets.UTF_8));
    }
}
