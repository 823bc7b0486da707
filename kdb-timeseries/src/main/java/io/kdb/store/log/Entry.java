package io.kdb.store.log;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.kdb.store.io.FormatVersion;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the queue: a piece of a commit's payload. It can be recognised and checked without Chronicle's own
 * framing, which has no checksum. Little-endian, and it starts on a multiple of four in its file.
 *
 * <pre>
 *  0  int   magic "KDL" and the format version
 *  4  int   CRC32C of all that follows
 *  8  long  commit
 * 16  long  previous
 * 24  long  durable
 * 32  int   payloadBytes
 * 36  int   offset
 * 40  int   length of the piece
 * 44        the piece
 * </pre>
 *
 * Every format version keeps the magic, the checksum and the length where they are.
 *
 * @param previous the commit logged before this one, so that a missing one shows
 * @param durable the last commit that had been synced when this was written, which tells damage from a torn tail
 * @param payloadBytes the size of the commit's whole payload
 * @param offset where the piece lies in the payload
 */
record Entry(long commit, long previous, long durable, int payloadBytes, int offset, ByteBuffer piece) {
    static final int HEADER_BYTES = 44;
    static final int MAX_PIECE_BYTES = 256 << 10;
    static final int ALIGNMENT = 4;

    private static final int MAGIC = 'K' | 'D' << 8 | 'L' << 16;
    private static final int MAGIC_MASK = 0xFF_FFFF;
    private static final int VERSION_AT = 3;
    private static final int CHECKSUM_AT = 4;
    private static final int COMMIT_AT = 8;
    private static final int PREVIOUS_AT = 16;
    private static final int DURABLE_AT = 24;
    private static final int PAYLOAD_BYTES_AT = 32;
    private static final int OFFSET_AT = 36;
    private static final int LENGTH_AT = 40;

    /** An entry of no commit, which only records how far the log has been synced. */
    static Entry receipt(long durable) {
        return new Entry(0, 0, durable, 0, 0, ByteBuffer.allocate(0));
    }

    /**
     * Cuts a payload into at least one piece. A cut goes through each place where an entry would seem to start, so the
     * search of a torn file cannot take row data for an entry.
     */
    static List<ByteBuffer> cut(ByteBuffer payload) {
        ByteBuffer bytes = payload.slice().order(LITTLE_ENDIAN);
        List<ByteBuffer> pieces = new ArrayList<>(1);
        int start = 0;
        do {
            int end = endOfPiece(bytes, start);
            pieces.add(bytes.slice(start, end - start));
            start = end;
        } while (start < bytes.limit());
        return pieces;
    }

    private static int endOfPiece(ByteBuffer payload, int start) {
        int end = Math.min(payload.limit(), start + MAX_PIECE_BYTES);
        for (int at = start; at <= end - ALIGNMENT; at += ALIGNMENT) {
            if (startsAt(payload, at)) {
                return at + ALIGNMENT / 2;
            }
        }
        return end;
    }

    /** Whether an entry, intact or not, seems to start at a position of a little-endian buffer. */
    static boolean startsAt(ByteBuffer file, int position) {
        return (file.getInt(position) & MAGIC_MASK) == MAGIC;
    }

    /** The format version of the entry that {@link #startsAt} a position. It means something only if that is intact. */
    static int versionAt(ByteBuffer file, int position) {
        return Byte.toUnsignedInt(file.get(position + VERSION_AT));
    }

    /** The entry that {@link #startsAt} a position, or null if it is not intact. */
    static @Nullable Entry decode(ByteBuffer file, int position) {
        int room = file.limit() - position - HEADER_BYTES;
        int length = room < 0 ? -1 : file.getInt(position + LENGTH_AT);
        if (length < 0 || length > room) {
            return null;
        }
        ByteBuffer bytes = file.slice(position, HEADER_BYTES + length).order(LITTLE_ENDIAN);
        if (bytes.getInt(CHECKSUM_AT) != checksum(bytes)) {
            return null;
        }
        return new Entry(
                bytes.getLong(COMMIT_AT),
                bytes.getLong(PREVIOUS_AT),
                bytes.getLong(DURABLE_AT),
                bytes.getInt(PAYLOAD_BYTES_AT),
                bytes.getInt(OFFSET_AT),
                bytes.slice(HEADER_BYTES, length));
    }

    int encodedBytes() {
        return HEADER_BYTES + piece.remaining();
    }

    /** Makes this entry the whole content of a little-endian buffer. */
    void encode(ByteBuffer out) {
        out.clear().limit(encodedBytes());
        out.putInt(0, MAGIC)
                .put(VERSION_AT, (byte) FormatVersion.CURRENT)
                .putLong(COMMIT_AT, commit)
                .putLong(PREVIOUS_AT, previous)
                .putLong(DURABLE_AT, durable)
                .putInt(PAYLOAD_BYTES_AT, payloadBytes)
                .putInt(OFFSET_AT, offset)
                .putInt(LENGTH_AT, piece.remaining())
                .put(HEADER_BYTES, piece, piece.position(), piece.remaining())
                .putInt(CHECKSUM_AT, checksum(out));
    }

    private static int checksum(ByteBuffer entry) {
        CRC32C crc = new CRC32C();
        crc.update(entry.slice(COMMIT_AT, entry.limit() - COMMIT_AT));
        return (int) crc.getValue();
    }
}
