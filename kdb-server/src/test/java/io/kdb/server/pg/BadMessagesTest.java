package io.kdb.server.pg;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.TestServer;
import io.kdb.sql.catalog.PgType;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What is malformed or too large gets an error that names the cause, and other connections do not notice. */
class BadMessagesTest {
    @AutoClose
    private static final TestServer SERVER = new TestServer();

    private RawClient bystander;

    @BeforeEach
    void connect() throws IOException {
        bystander = RawClient.loggedIn(SERVER);
    }

    @AfterEach
    void othersAreStillServed() throws IOException {
        try (RawClient client = bystander) {
            assertThat(client.query("SELECT 1")).contains("D 1");
        }
    }

    static Stream<Arguments> badStarts() {
        return Stream.of(
                Arguments.of(RawClient.bytes("GET / HTTP/1.1\r\n\r\n"), "08P01: this is the PostgreSQL port"),
                Arguments.of(RawClient.bytes(3), "08P01: malformed message: its length is 3"),
                Arguments.of(RawClient.bytes(4), "08P01: malformed message: it ends in the middle"),
                Arguments.of(RawClient.bytes(1 << 20), "54000: a message of 1048572 bytes"),
                Arguments.of(RawClient.bytes(8, 2 << 16), "0A000: protocol 2.0 is not supported"),
                Arguments.of(RawClient.bytes(9, RawClient.VERSION, ""), "28000: the start-up message names no user"),
                Arguments.of(RawClient.bytes(13, RawClient.VERSION, "user"), "08P01: malformed message"));
    }

    @ParameterizedTest
    @MethodSource("badStarts")
    void aBadStartEndsTheConnection(byte[] start, String error) throws IOException {
        try (RawClient client = new RawClient(SERVER)) {
            assertThat(client.write(start).reply()).startsWith("E FATAL " + error);
            assertThat(client.reply()).isEqualTo("closed");
        }
    }

    static Stream<Arguments> badFrames() {
        return Stream.of(
                Arguments.of(RawClient.bytes('?', 4), "08P01: malformed message: its type is 63"),
                Arguments.of(RawClient.bytes('Q', -1), "08P01: malformed message: its length is -1"),
                Arguments.of(RawClient.bytes('Q', Integer.MAX_VALUE), "54000: .* limit .*--max-statement-size"),
                Arguments.of(RawClient.bytes('B', 17 << 20), "54000: .* limit .*--max-statement-size"));
    }

    @ParameterizedTest
    @MethodSource("badFrames")
    void aBadFrameEndsTheConnection(byte[] frame, String error) throws IOException {
        try (RawClient client = RawClient.loggedIn(SERVER)) {
            assertThat(client.write(frame).reply()).containsPattern("^E FATAL " + error);
            assertThat(client.reply()).isEqualTo("closed");
        }
    }

    static Stream<Arguments> badBodies() {
        short none = 0;
        short one = 1;
        return Stream.of(
                Arguments.of('P', RawClient.bytes("", "SELECT 1", (short) 9), "08P01"),
                Arguments.of('P', RawClient.bytes("", "SELECT 1", none, 'x'), "08P01"),
                Arguments.of('P', RawClient.bytes("", new byte[] {(byte) 0xff, 0}, none), "22021"),
                Arguments.of('P', RawClient.bytes("", "SELECT 1; SELECT 2", none), "42601"),
                Arguments.of('P', RawClient.bytes("s", "SELECT 1", none), "42P05"),
                Arguments.of('B', RawClient.bytes("", "absent", none, none, none), "26000"),
                Arguments.of('B', RawClient.bytes("", "s", none, none, none), "08P01"),
                Arguments.of('B', RawClient.bytes("", "s", one, (short) 7, one, -1, none), "08P01"),
                Arguments.of('B', RawClient.bytes("", "s", none, one, -2, none), "08P01"),
                Arguments.of('B', RawClient.bytes("", "s", none, one, Integer.MAX_VALUE, none), "08P01"),
                Arguments.of('B', RawClient.bytes("", "s", one, one, one, 1, 'x', none), "22P03"),
                Arguments.of('B', RawClient.bytes("", "s", none, one, 1, 'x', none), "22P02"),
                Arguments.of('D', RawClient.bytes('?', ""), "08P01"),
                Arguments.of('E', RawClient.bytes("absent", 0), "34000"),
                Arguments.of('C', RawClient.bytes(), "08P01"));
    }

    @ParameterizedTest
    @MethodSource("badBodies")
    void aBadBodyCostsOnlyWhatComesBeforeTheSync(char type, byte[] body, String state) throws IOException {
        try (RawClient client = RawClient.loggedIn(SERVER)) {
            client.send('P', "s", "SELECT $1", (short) 1, PgType.INT4.oid()).sync();
            List<String> replies = client.send(type, body).run("SELECT 1").sync();
            assertThat(replies).hasSize(2).endsWith("Z I");
            assertThat(replies.getFirst()).startsWith("E ERROR " + state);
            assertThat(client.run("SELECT 2").sync()).contains("D 2");
        }
    }

    @Test
    void randomBodiesNeverCauseAnInternalError() throws IOException {
        Random random = new Random(1);
        try (RawClient client = RawClient.loggedIn(SERVER)) {
            for (PgType type : PgType.values()) {
                for (int oid : new int[] {type.oid(), type.arrayOid()}) {
                    client.send('P', "", "SELECT $1", (short) 1, oid).sync();
                    for (int i = 0; i < 40; i++) {
                        byte[] value = new byte[type.length() > 0 && i % 4 > 0 ? type.length() : random.nextInt(24)];
                        random.nextBytes(value);
                        client.send(
                                'B',
                                "",
                                "",
                                (short) 1,
                                (short) (i % 8 == 0 ? 0 : 1),
                                (short) 1,
                                value.length,
                                value,
                                (short) 1,
                                (short) 0);
                        assertThat(client.send('E', "", 0).sync())
                                .endsWith("Z I")
                                .noneMatch(reply -> reply.contains("XX000"));
                    }
                }
            }
        }
    }
}
