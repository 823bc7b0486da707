package io.kdb.server.kafka;

import org.apache.kafka.common.TopicPartition;

/**
 * Why a partition cannot be read on from its stored offset.
 *
 * @param offset the stored one
 * @param resumeAt where reading goes on if the gap is accepted
 */
record Gap(TopicPartition partition, long offset, long resumeAt, Kind kind) {
    enum Kind {
        /** The broker has deleted records that were never read. */
        DELETED,
        /** The broker has lost records that were read, and may have given their offsets to others. */
        CUT,
        /** The log is not the one that was read, and the broker cannot say from which offset on. */
        DIVERGED,
        /** The name now stands for another topic. */
        REPLACED
    }

    String describe() {
        String place = "topic '" + partition.topic() + "', partition " + partition.partition() + ": ";
        return place
                + switch (kind) {
                    case DELETED ->
                        "the broker deleted offsets " + offset + " to " + (resumeAt - 1) + " before they were read";
                    case CUT ->
                        "the broker's log was cut back to offset " + resumeAt + ", before the stored offset " + offset;
                    case DIVERGED ->
                        "the broker's log was cut back somewhere before the stored offset " + offset
                                + ", and the broker cannot say where";
                    case REPLACED ->
                        "the topic is not the one that was read up to offset " + offset
                                + "; it was deleted and made again, or these are other brokers";
                };
    }
}
