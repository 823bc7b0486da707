package io.kdb.store.format;

import io.kdb.store.io.Disk;
import io.kdb.store.io.FormatVersion;
import io.kdb.store.io.StoreException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;

/**
 * A kind of small file that is written and read whole.
 *
 * <pre>
 * 4 bytes  magic
 * int      format version
 *          body
 * int      CRC32C of all before it
 * </pre>
 */
public record CheckedFile(String description, String magic) {
    private static final int HEADER_BYTES = 8;

    /**
     * Durably replaces a file, or makes it, so that a crash leaves either the old content or the new. The draft
     * {@code NAME.new} takes its place only once it is synced and has been read back.
     */
    public void replace(Disk disk, Path file, Consumer<Encoder> body) {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try {
            write(disk, draft, body);
            body(draft, content(disk, draft));
        } catch (StoreException e) {
            discard(disk, draft, e);
            throw e;
        }
        disk.rename(draft, file);
        disk.syncDirectory(file.resolveSibling(""));
    }

    /** Writes and syncs a file, in place of any that an earlier attempt left. Returns its checksum. */
    int write(Disk disk, Path file, Consumer<Encoder> body) {
        Encoder out = new Encoder();
        out.room(Integer.BYTES).put(magic.getBytes(StandardCharsets.US_ASCII));
        body.accept(out.putInt(FormatVersion.CURRENT));
        int checksum = checksum(out.bytes());
        out.putInt(checksum);
        disk.delete(file);
        try (Disk.Output output = disk.create(file)) {
            output.write(out.bytes());
            output.sync();
        }
        return checksum;
    }

    /** All the bytes of a file that ought to be there. */
    public byte[] content(Disk disk, Path file) {
        try {
            return disk.read(file);
        } catch (StoreException e) {
            throw disk.exists(file) ? e : damaged(file, "it is missing");
        }
    }

    /** The body of a file with the given content. */
    public Decoder body(Path file, byte[] content) {
        int end = content.length - Integer.BYTES;
        if (end < HEADER_BYTES || !magic.equals(new String(content, 0, magic.length(), StandardCharsets.US_ASCII))) {
            throw damaged(file, "it does not start as one does");
        }
        ByteBuffer bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        if (bytes.getInt(end) != checksum(bytes.slice(0, end))) {
            throw damaged(file, "its checksum does not match");
        }
        FormatVersion.refuseNewer(bytes.getInt(magic.length()), description, file);
        return new Decoder(bytes.slice(HEADER_BYTES, end - HEADER_BYTES));
    }

    /** Decodes the body of a file. A checksum shows that it is as written, and not that it makes sense. */
    public <T> T decode(Path file, byte[] content, Function<Decoder, T> reader) {
        Decoder body = body(file, content);
        try {
            return reader.apply(body);
        } catch (RuntimeException e) {
            StoreException damage = damaged(file, "its content makes no sense");
            damage.addSuppressed(e);
            throw damage;
        }
    }

    /** The checksum that intact content ends with. */
    static int checksumIn(byte[] content) {
        return ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).getInt(content.length - Integer.BYTES);
    }

    StoreException damaged(Path file, String cause) {
        return new StoreException(
                StoreException.Kind.DAMAGED, "the " + description + " " + file + " is damaged: " + cause);
    }

    private static void discard(Disk disk, Path draft, StoreException failure) {
        try {
            disk.delete(draft);
        } catch (StoreException e) {
            failure.addSuppressed(e);
        }
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
