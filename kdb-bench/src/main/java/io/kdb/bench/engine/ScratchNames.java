package io.kdb.bench.engine;

import java.util.UUID;

/** Names for short-lived tables and views. None is used twice: QuestDB can lose a write to a re-created name. */
public final class ScratchNames {
    private ScratchNames() {}

    public static String next() {
        return "scratch_" + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
    }
}
