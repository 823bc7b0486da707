package io.kdb.server.kafka;

import io.kdb.store.Store;
import io.kdb.store.Transaction;
import io.kdb.store.table.Mark;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * How far a database has read, in its marks. Each topic has series of its own, so none pushes another's out.
 *
 * <pre>
 * series             key          value
 * kafka-topic/NAME   high, low    the halves of the topic's id
 * kafka-offset/ID    partition    the next offset to store
 * kafka-epoch/ID     partition    the leader's epoch before that offset, or -1
 * kafka-cut/ID       partition    the offset that the broker's log was found cut back to, -2 if that is unknown, or -1
 * </pre>
 *
 * It remembers the marks that it has read, so its commits conflict if anybody else has set them since.
 */
final class StoredOffsets {
    /** A cut whose offset the broker could not tell. */
    static final long UNKNOWN_CUT = -2;

    private static final long NONE = -1;

    private final Store store;
    private final Map<Place, Optional<Mark>> known = new HashMap<>();

    private record Place(String series, String key) {}

    StoredOffsets(Store store) {
        this.store = store;
    }

    @Nullable
    Uuid topicId(String topic) {
        Mark high = find(idPlace(topic, "high"));
        Mark low = find(idPlace(topic, "low"));
        return high == null || low == null ? null : new Uuid(high.value(), low.value());
    }

    @Nullable
    OffsetAndMetadata position(Uuid topic, int partition) {
        long offset = valueOf(place("offset", topic, partition));
        long epoch = valueOf(place("epoch", topic, partition));
        return offset == NONE
                ? null
                : new OffsetAndMetadata(offset, epoch == NONE ? Optional.empty() : Optional.of((int) epoch), "");
    }

    /** Where the log ended when it was found shorter than what had been read. It may have grown again since. */
    @Nullable
    Long cut(Uuid topic, int partition) {
        long cut = valueOf(place("cut", topic, partition));
        return cut == NONE ? null : cut;
    }

    Change change() {
        return new Change();
    }

    private long valueOf(Place place) {
        return find(place) instanceof Mark mark ? mark.value() : NONE;
    }

    private @Nullable Mark find(Place place) {
        return known.computeIfAbsent(place, _ -> Optional.ofNullable(store.findMark(place.series(), place.key())))
                .orElse(null);
    }

    private static Place idPlace(String topic, String half) {
        return new Place("kafka-topic/" + topic, half);
    }

    private static Place place(String kind, Uuid topic, int partition) {
        return new Place("kafka-" + kind + "/" + topic, Integer.toString(partition));
    }

    /** The marks of one commit. */
    final class Change {
        private final Map<Place, Mark> marks = new LinkedHashMap<>();

        void setTopicId(String topic, Uuid id) {
            set(idPlace(topic, "high"), id.getMostSignificantBits());
            set(idPlace(topic, "low"), id.getLeastSignificantBits());
        }

        void setPosition(Uuid topic, int partition, OffsetAndMetadata next) {
            set(place("offset", topic, partition), next.offset());
            set(
                    place("epoch", topic, partition),
                    next.leaderEpoch().map(Integer::longValue).orElse(NONE));
        }

        void setCut(Uuid topic, int partition, long end) {
            set(place("cut", topic, partition), end);
        }

        void clearCut(Uuid topic, int partition) {
            if (cut(topic, partition) != null) {
                setCut(topic, partition, NONE);
            }
        }

        Change copy() {
            Change copy = new Change();
            copy.marks.putAll(marks);
            return copy;
        }

        void addTo(Transaction transaction) {
            marks.forEach((place, mark) -> transaction.setMark(mark, find(place)));
        }

        void noteCommitted() {
            marks.forEach((place, mark) -> known.put(place, Optional.of(mark)));
        }

        private void set(Place place, long value) {
            Mark mark = new Mark(place.series(), place.key(), value);
            if (mark.equals(find(place))) {
                marks.remove(place);
            } else {
                marks.put(place, mark);
            }
        }
    }
}
