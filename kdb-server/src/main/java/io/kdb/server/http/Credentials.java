package io.kdb.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Locale;
import java.util.Optional;

/** Who an {@code Authorization} header claims to be. */
record Credentials(String user, String password) {
    /** Reads Basic, and InfluxDB's {@code Token user:password}, which some clients call Bearer. Empty for all else. */
    static Optional<Credentials> parse(String header) {
        String[] words = header.split(" +", 2);
        if (words.length < 2) {
            return Optional.empty();
        }
        try {
            return switch (words[0].toLowerCase(Locale.ROOT)) {
                case "basic" -> split(Base64.getDecoder().decode(words[1]));
                // A header's bytes arrive as one char each.
                case "token", "bearer" -> split(words[1].getBytes(ISO_8859_1));
                default -> Optional.empty();
            };
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static Optional<Credentials> split(byte[] pair) {
        String[] parts = new String(pair, UTF_8).split(":", 2);
        return parts.length < 2 ? Optional.empty() : Optional.of(new Credentials(parts[0], parts[1]));
    }

    @Override
    public String toString() {
        return user;
    }
}
