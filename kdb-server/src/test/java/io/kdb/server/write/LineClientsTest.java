package io.kdb.server.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.influxdb.client.InfluxDBClient;
import com.influxdb.client.InfluxDBClientFactory;
import com.influxdb.client.WriteApiBlocking;
import com.influxdb.client.domain.WritePrecision;
import com.influxdb.client.write.Point;
import com.influxdb.exceptions.BadRequestException;
import io.kdb.server.TestServer;
import io.questdb.client.Sender;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** QuestDB's and InfluxDB's own clients, unchanged. */
class LineClientsTest {
    private static final Instant TIME = Instant.parse("2026-09-10T10:00:00.123456Z");
    private static final String AWKWARD = "a \"b\",c=d\\é\nf";

    @AutoClose
    private static final TestServer SERVER = new TestServer();

    @Test
    void questDbsSender() {
        try (Sender sender = Sender.fromConfig("http::addr=127.0.0.1:" + SERVER.httpPort() + ";auto_flush=off;")) {
            sender.table("quest")
                    .symbol("symbol", AWKWARD)
                    .doubleColumn("price", 1.25e-9)
                    .longColumn("size", -3)
                    .boolColumn("buy", true)
                    .stringColumn("note", AWKWARD)
                    .timestampColumn("sent", TIME)
                    .at(TIME);
            sender.table("quest").longColumn("size", 4).atNow();
            sender.flush();
            assertThat(SERVER.rows("SELECT timestamp, symbol, price * 1e9, size, buy, note, sent FROM quest LIMIT 1"))
                    .containsExactly(TIME + "|" + AWKWARD + "|1.25|-3|true|" + AWKWARD + "|" + TIME);
            assertThat(SERVER.rows("SELECT count(*), count(price) FROM quest")).containsExactly("2|1");

            sender.table("quest").stringColumn("size", "many").atNow();
            assertThatThrownBy(sender::flush).hasMessageContaining("line 1: column 'size' of table 'quest' is LONG");
        }
    }

    @Test
    void influxDbsClient() {
        try (InfluxDBClient client = InfluxDBClientFactory.create(SERVER.url(), "none".toCharArray(), "o", "b")) {
            assertThat(client.ping()).isTrue();
            WriteApiBlocking writes = client.enableGzip().getWriteApiBlocking();
            writes.writePoint(Point.measurement("influx")
                    .addTag("symbol", "a b,c=d")
                    .addField("buy", false)
                    .addField("note", AWKWARD)
                    .addField("price", 504.9)
                    .addField("size", 3)
                    .time(TIME, WritePrecision.US));
            assertThat(SERVER.rows("SELECT * FROM influx"))
                    .containsExactly(TIME + "|a b,c=d|false|" + AWKWARD + "|504.9|3");
            assertThatThrownBy(() -> writes.writeRecord(WritePrecision.NS, "influx price"))
                    .isInstanceOf(BadRequestException.class)
                    .hasMessageContaining("line 1: expected field=value");
        }
    }
}
