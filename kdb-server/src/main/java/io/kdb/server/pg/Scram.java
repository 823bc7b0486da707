package io.kdb.server.pg;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.ServerFinalMessage;
import com.ongres.scram.common.ServerFirstMessage;
import com.ongres.scram.common.util.TlsServerEndpoint;
import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Inbox;
import io.kdb.server.pg.wire.Message;
import io.kdb.server.pg.wire.Outbox;
import io.kdb.sql.access.Verifier;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The server's side of a SCRAM-SHA-256 login (RFC 5802). Over TLS it offers to bind the login to the certificate. */
final class Scram {
    private static final ScramMechanism PLAIN = ScramMechanism.SCRAM_SHA_256;
    private static final ScramMechanism BOUND = ScramMechanism.SCRAM_SHA_256_PLUS;
    private static final int MOST_BYTES = 4096;
    private static final int NONCE_CHARS = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    private static final int OFFER = 10;
    private static final int CONTINUE = 11;
    private static final int FINAL = 12;

    private static final Pattern FIRST_MESSAGE =
            Pattern.compile("(?<header>(?<binding>[ny]|p=[^,]*),,)(?<bare>n=[^,]*,r=(?<nonce>[!-~&&[^,]]+)(?:,.*)?)");
    private static final Pattern FINAL_MESSAGE =
            Pattern.compile("(?<bare>c=(?<channel>[^,]*),r=(?<nonce>[^,]*)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]{43}=)");

    private final Inbox in;
    private final Outbox out;

    /** The hash of the certificate that the client was shown. Empty if there is nothing to bind to. */
    private final byte[] channel;

    Scram(Inbox in, Outbox out, @Nullable X509Certificate certificate) {
        this.in = in;
        this.out = out;
        channel = hashOf(certificate);
    }

    /** Returns whether the client knows the password from which the verifier was made. */
    boolean verify(Verifier verifier) {
        Matcher first = offer();
        ServerFirstMessage challenge = new ServerFirstMessage(
                first.group("nonce"),
                ScramFunctions.nonce(NONCE_CHARS, RANDOM),
                base64(verifier.salt()),
                verifier.iterations());
        out.begin('R').int32(CONTINUE).text(challenge.toString());
        Matcher last = matching(FINAL_MESSAGE, reply().rest());

        Bytes binding = new Bytes().text(first.group("header"));
        if (first.group("binding").startsWith("p=")) {
            binding.add(channel);
        }
        String transcript = first.group("bare") + "," + challenge + "," + last.group("bare");
        byte[] proof = Base64.getDecoder().decode(last.group("proof"));
        if (!last.group("nonce").equals(challenge.getNonce())
                || !last.group("channel").equals(base64(Arrays.copyOf(binding.array(), binding.size())))
                || !ScramFunctions.verifyClientProof(PLAIN, proof, verifier.storedKey(), transcript)) {
            return false;
        }
        byte[] signature = ScramFunctions.serverSignature(PLAIN, verifier.serverKey(), transcript);
        out.begin('R').int32(FINAL).text(new ServerFinalMessage(signature).toString());
        out.end();
        return true;
    }

    /** Names the mechanisms, and returns the client's first message. */
    private Matcher offer() {
        List<String> offered =
                channel.length > 0 ? List.of(BOUND.getName(), PLAIN.getName()) : List.of(PLAIN.getName());
        Bytes body = out.begin('R').int32(OFFER);
        offered.forEach(body::string);
        body.int8(0);
        Message reply = reply();
        String chosen = reply.string();
        Message field = reply.field();
        if (!offered.contains(chosen) || field == null) {
            throw Message.malformed("the login must begin one of the mechanisms " + offered);
        }
        Matcher first = matching(FIRST_MESSAGE, field.rest());
        // A client that could bind, and believes that we cannot, has had our offer changed on the way.
        boolean agrees = switch (first.group("binding")) {
            case "n" -> chosen.equals(PLAIN.getName());
            case "y" -> channel.length == 0;
            case String name ->
                chosen.equals(BOUND.getName()) && name.equals("p=" + TlsServerEndpoint.TLS_SERVER_END_POINT);
        };
        if (!agrees) {
            throw Message.malformed("its channel binding does not agree with the mechanisms " + offered);
        }
        return first;
    }

    /** Ends and sends the message that has been begun, and reads the answer. */
    private Message reply() {
        out.end();
        out.flush();
        if (in.type() != 'p') {
            throw Message.malformed("a SCRAM message was expected");
        }
        return in.body(MOST_BYTES, "a message of the login");
    }

    private static Matcher matching(Pattern form, String text) {
        Matcher matcher = form.matcher(text);
        if (!matcher.matches()) {
            throw Message.malformed("it does not follow SCRAM");
        }
        return matcher;
    }

    private static byte[] hashOf(@Nullable X509Certificate certificate) {
        try {
            return certificate == null ? new byte[0] : TlsServerEndpoint.getChannelBindingHash(certificate);
        } catch (GeneralSecurityException _) {
            // A signature such as Ed25519 names no hash, so no binding is defined for it.
            return new byte[0];
        }
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
