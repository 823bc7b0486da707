package io.kdb.sql.file.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Keeps the last bytes of a zip archive. Only they tell a whole one from one that is cut between two files. */
final class ArchiveEnd extends BlockStream {
    private static final String END_RECORD = "PK\u0005\u0006";
    private static final int COUNT_OFFSET = 10;

    /** Stands for any count that two bytes cannot hold. */
    private static final int MANY = 0xFFFF;

    private final InputStream archive;

    /** Room for the end record and a comment. */
    private final byte[] last = new byte[1024];

    ArchiveEnd(InputStream archive) {
        this.archive = archive;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = archive.read(into, offset, length);
        int kept = Math.clamp(count, 0, last.length);
        if (kept > 0) {
            System.arraycopy(last, kept, last, 0, last.length - kept);
            System.arraycopy(into, offset + count - kept, last, last.length - kept, kept);
        }
        return count;
    }

    /** Reads the rest, and says whether the archive ends with a list of so many entries. */
    boolean lists(int entries) throws IOException {
        transferTo(OutputStream.nullOutputStream());
        String end = new String(last, ISO_8859_1);
        int record = end.lastIndexOf(END_RECORD, end.length() - COUNT_OFFSET - 2);
        if (record < 0) {
            return false;
        }
        int count = end.charAt(record + COUNT_OFFSET) | end.charAt(record + COUNT_OFFSET + 1) << Byte.SIZE;
        return count == entries || count == MANY;
    }
}
