package io.kdb.cli.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.api.KdbException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The body of a reply of {@code /exp}. If its rows failed on the way, it ends with a line that no whole file has. */
record Download(InputStream body, RemoteConnection connection) {
    /** Far more than the longest such line, so that it lies within the last two pieces. */
    private static final int PIECE_BYTES = 64 << 10;

    private static final Pattern LATE_ERROR = Pattern.compile("\n\"error: ([^\"]*)\n\\z");
    private static final String DATA_EXCEPTION = "22000";

    void copyTo(OutputStream out) throws IOException {
        byte[] earlier = {};
        byte[] last = {};
        for (byte[] piece = read(); piece.length > 0; piece = read()) {
            out.write(piece);
            earlier = last;
            last = piece;
        }
        byte[] end = Arrays.copyOf(earlier, earlier.length + last.length);
        System.arraycopy(last, 0, end, earlier.length, last.length);
        Matcher error = LATE_ERROR.matcher(new String(end, UTF_8));
        if (error.find()) {
            throw new KdbException(error.group(1), DATA_EXCEPTION, 0, 0, "");
        }
    }

    private byte[] read() {
        try {
            return body.readNBytes(PIECE_BYTES);
        } catch (IOException e) {
            throw connection.lost(e);
        }
    }
}
