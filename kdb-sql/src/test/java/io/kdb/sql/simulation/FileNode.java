package io.kdb.sql.simulation;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A file whose sectors reach the device one by one, in any order, and apart from its length. */
final class FileNode implements Node {
    static final int SECTOR_BYTES = 512;

    /** The sectors that one write touched, as it left them. */
    private record Write(int start, byte[] sectors) {}

    private final List<Write> unsynced = new ArrayList<>();
    private byte[] cached = new byte[0];
    private byte[] stored = new byte[0];
    private int size;
    private int storedSize;

    int size() {
        return size;
    }

    ByteBuffer content() {
        return ByteBuffer.wrap(cached, 0, size);
    }

    void write(int position, ByteBuffer bytes) {
        int end = position + bytes.remaining();
        int sectorsEnd = Math.ceilDiv(end, SECTOR_BYTES) * SECTOR_BYTES;
        if (sectorsEnd > cached.length) {
            cached = Arrays.copyOf(cached, Math.max(sectorsEnd, 2 * cached.length));
            stored = Arrays.copyOf(stored, cached.length);
        }
        bytes.get(cached, position, bytes.remaining());
        size = Math.max(size, end);
        int start = position - position % SECTOR_BYTES;
        unsynced.add(new Write(start, Arrays.copyOfRange(cached, start, sectorsEnd)));
    }

    @Override
    public void sync() {
        unsynced.forEach(write -> System.arraycopy(write.sectors, 0, stored, write.start, write.sectors.length));
        unsynced.clear();
        storedSize = size;
    }

    /** Stores some sectors and calls the others clean, as Linux does: they still read well, and no later sync writes them. */
    void failSync(Random random, double survival) {
        for (Write write : unsynced) {
            for (int at = 0; at < write.sectors.length; at += SECTOR_BYTES) {
                if (random.nextDouble() < survival) {
                    System.arraycopy(write.sectors, at, stored, write.start + at, SECTOR_BYTES);
                }
            }
        }
        unsynced.clear();
    }

    @Override
    public void losePower(Random random, double survival) {
        failSync(random, survival);
        if (size > storedSize && random.nextDouble() < survival) {
            storedSize = random.nextInt(4) == 0 ? random.nextInt(storedSize, size) : size;
        }
        size = storedSize;
        Arrays.fill(stored, size, stored.length, (byte) 0);
        evict();
    }

    @Override
    public void evict() {
        System.arraycopy(stored, 0, cached, 0, stored.length);
        unsynced.forEach(write -> System.arraycopy(write.sectors, 0, cached, write.start, write.sectors.length));
    }
}
