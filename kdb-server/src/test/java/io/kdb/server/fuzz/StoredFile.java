package io.kdb.server.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** A file of a database, in memory, that can be changed in such a way that its checksums still match. */
record StoredFile(Path name, byte[] content) {
    private static final int MOST_BYTES = 1 << 20;
    private static final String ENTRY_MAGIC = "KDL\1";
    private static final int ENTRY_CHECKED_FROM = 8;
    private static final int ENTRY_LENGTH_AT = 40;
    private static final int ENTRY_HEADER_BYTES = 44;

    /** Bytes of a file that a reader looks at. */
    record Stretch(int from, int to) {}

    /** Of a log, only up to the last entry. */
    static StoredFile read(Path database, Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            StoredFile whole = new StoredFile(database.relativize(file), in.readNBytes(MOST_BYTES));
            byte[] used = new byte[whole.stretches().getLast().to()];
            ByteBuffer.wrap(whole.content).get(used);
            return new StoredFile(whole.name, used);
        }
    }

    StoredFile copy() {
        return new StoredFile(name, content.clone());
    }

    void writeInto(Path database) throws IOException {
        Files.createDirectories(database.resolve(name).getParent());
        Files.write(database.resolve(name), content);
    }

    /** The entries of a log, or the whole of any other file. */
    List<Stretch> stretches() {
        if (!name.startsWith("log")) {
            return List.of(new Stretch(0, content.length));
        }
        List<Stretch> entries = new ArrayList<>();
        String text = new String(content, ISO_8859_1);
        for (int at = text.indexOf(ENTRY_MAGIC); at >= 0; at = text.indexOf(ENTRY_MAGIC, at + 1)) {
            entries.add(new Stretch(at, at + ENTRY_HEADER_BYTES + bytes().getInt(at + ENTRY_LENGTH_AT)));
        }
        return entries;
    }

    /**
     * Flips bits of one byte. The manifest and a log entry then get a new checksum. Those of a segment or a dictionary are
     * noted in other files too, so they are kept: four bytes, a distance further on, are changed to cancel the flip.
     */
    void flip(Stretch within, int offset, byte bits, int distance) {
        int at = within.from() + offset % (within.to() - within.from());
        int last = within.to() - Integer.BYTES;
        int patch = Math.min(at + 1 + distance, last);
        int before = checksum(0, patch);
        content[at] ^= bits;
        if (name.startsWith("log")) {
            int checked = within.from() + ENTRY_CHECKED_FROM;
            bytes().putInt(checked - Integer.BYTES, checksum(checked, within.to()));
        } else if (name.endsWith("manifest")) {
            bytes().putInt(last, checksum(0, last));
        } else {
            bytes().putInt(patch, bytes().getInt(patch) ^ before ^ checksum(0, patch));
        }
    }

    private int checksum(int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(content, from, to - from);
        return (int) crc.getValue();
    }

    private ByteBuffer bytes() {
        return ByteBuffer.wrap(content).order(LITTLE_ENDIAN);
    }
}
