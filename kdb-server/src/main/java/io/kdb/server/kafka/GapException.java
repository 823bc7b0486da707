package io.kdb.server.kafka;

import java.util.List;

/** Gaps that nobody has accepted. They stop the feed, since no retry can mend them. */
final class GapException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    GapException(List<Gap> gaps, String code) {
        super(gaps.getFirst().describe()
                + (gaps.size() == 1 ? "" : " (" + gaps.size() + " partitions have gaps)")
                + ". Restore a backup of a server that has the records, or go on without them by starting with"
                + " --kafka-accept-gap " + code);
    }
}
