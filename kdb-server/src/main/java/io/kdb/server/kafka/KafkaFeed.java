package io.kdb.server.kafka;

import io.kdb.sql.file.cell.TimeForm;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.Failures;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.stream.JsonFormat;
import io.kdb.sql.stream.LineFormat;
import io.kdb.sql.stream.RecordFormat;
import io.kdb.sql.stream.RecordWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The thread that reads the topics. It meets every failure but a gap in one way: it drops the connection and what it has
 * polled, pauses, and starts again from the stored offsets. That also settles a commit whose outcome was unknown.
 */
public final class KafkaFeed implements AutoCloseable {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final Engine engine;
    private final FeedSettings settings;
    private final Supplier<Cluster> connector;
    private final RecordWriter writer;
    private final Progress progress = new Progress();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile @Nullable Cluster connected;
    private Duration pause = FIRST_PAUSE;

    KafkaFeed(Engine engine, FeedSettings settings, int maxLineBytes, Supplier<Cluster> connector) {
        this.engine = engine;
        this.settings = settings;
        this.connector = connector;
        long unitNanos =
                Objects.requireNonNullElse(settings.unit(), TimeForm.Unit.NS).nanos();
        LineFormat lines =
                new LineFormat(unitNanos, maxLineBytes, engine.store().tableLimits());
        Map<String, RecordFormat> formats = new HashMap<>();
        settings.lineTopics().forEach(topic -> formats.put(topic, lines));
        settings.tablesOfJsonTopics()
                .forEach((topic, table) -> formats.put(topic, new JsonFormat(table, settings.unit())));
        writer = new RecordWriter(engine.store(), formats);
    }

    /** Checks the client's settings, and connects to nothing yet. */
    public static KafkaFeed of(Engine engine, FeedSettings settings, int maxLineBytes) {
        ClientSettings client = new ClientSettings(settings.brokers(), settings.clientFile());
        return new KafkaFeed(engine, settings, maxLineBytes, () -> new RemoteCluster(client));
    }

    public void start() {
        Thread.ofPlatform().name("kdb-kafka").daemon().start(this::run);
    }

    public FeedStatus status() {
        return progress.status();
    }

    /** Lets a commit in flight finish, and leaves the brokers. The feed must have been started. */
    @Override
    public void close() {
        closed.complete(true);
        if (connected instanceof Cluster cluster) {
            cluster.abort();
        }
        ended.join();
    }

    private void run() {
        try {
            while (!closed.isDone()) {
                readOrPause();
            }
        } catch (GapException e) {
            progress.stopped(String.valueOf(e.getMessage()));
        } catch (RuntimeException | Error e) {
            progress.stopped(String.valueOf(Failures.of(e).getMessage()));
            throw e;
        } finally {
            ended.complete(true);
        }
    }

    private void readOrPause() {
        try {
            read();
        } catch (GapException e) {
            throw e;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!closed.isDone()) {
                progress.retrying(describe(e), e);
                closed.copy()
                        .completeOnTimeout(false, pause.toMillis(), TimeUnit.MILLISECONDS)
                        .join();
                pause = Duration.ofMillis(Math.min(2 * pause.toMillis(), LONGEST_PAUSE.toMillis()));
            }
        }
    }

    private void read() {
        try (Cluster cluster = connector.get();
                SqlSession session = engine.newSession()) {
            connected = cluster;
            if (closed.isDone()) {
                return;
            }
            Reading reading = new Reading(
                    cluster,
                    settings,
                    new StoredOffsets(engine.store()),
                    request -> session.writeRecords(writer, request),
                    progress);
            reading.begin();
            while (!closed.isDone() && reading.advance()) {
                pause = progress.isRunning() ? FIRST_PAUSE : pause;
            }
        } finally {
            connected = null;
        }
    }

    private String describe(Throwable failure) {
        return switch (failure) {
            case TimeoutException _ ->
                "the brokers at " + settings.brokers() + " do not answer, or a partition has no leader";
            case KafkaException _
            when failure.getCause() instanceof Throwable cause ->
                failure.getMessage() + ": " + (cause instanceof KafkaException ? describe(cause) : cause.getMessage());
            case KafkaException _ -> String.valueOf(failure.getMessage());
            default -> String.valueOf(Failures.of(failure).getMessage());
        };
    }
}
