package io.kdb.server.status;

import io.kdb.server.kafka.FeedStatus;
import io.kdb.sql.session.Engine;
import java.util.List;

/** Lets this module's tests see what a server replies while it reads from Kafka, without a broker. */
public final class FeedReplies {
    private static final FeedStatus RUNNING = new FeedStatus(
            FeedStatus.State.RUNNING, null, 0, 0, 0, List.of(new FeedStatus.Partition("ticks", 0, 0, 0)));

    private FeedReplies() {}

    public static String metrics(Engine engine) {
        return Metrics.of(Stats.of(engine, RUNNING));
    }

    public static String stats(Engine engine) {
        return StatsJson.of(Stats.of(engine, RUNNING));
    }
}
