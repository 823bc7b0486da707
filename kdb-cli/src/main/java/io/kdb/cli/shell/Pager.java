package io.kdb.cli.shell;

import java.io.IOException;
import java.io.OutputStream;
import java.util.function.BooleanSupplier;

/** Passes output on until a screen is full, and then asks how much more. Nothing is computed far ahead of the reader. */
final class Pager extends OutputStream {
    /** Gives the number of further lines to show; 0 stops the output. */
    interface Reader {
        long more() throws IOException;
    }

    /** The reader has seen enough. */
    static final class StoppedException extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private final OutputStream out;
    private final Reader reader;
    private final BooleanSupplier interrupted;
    private long linesLeft;
    private boolean stopped;

    Pager(OutputStream out, long lines, Reader reader, BooleanSupplier interrupted) {
        this.out = out;
        this.reader = reader;
        this.interrupted = interrupted;
        linesLeft = lines;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int end = offset + length;
        for (int start = offset; start < end; ) {
            awaitRoom();
            int at = start;
            while (at < end && linesLeft > 0) {
                linesLeft -= bytes[at++] == '\n' ? 1 : 0;
            }
            out.write(bytes, start, at - start);
            out.flush();
            start = at;
        }
    }

    private void awaitRoom() throws IOException {
        if (linesLeft == 0 && !stopped) {
            linesLeft = reader.more();
        }
        stopped = linesLeft == 0 || interrupted.getAsBoolean();
        if (stopped) {
            throw new StoppedException();
        }
    }
}
