package io.kdb.sql.file;

import io.kdb.sql.file.source.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The chunks of a file from its last to its first. A compressed file cannot be read so, and neither can quotes. */
final class BackwardChunks implements Chunks {
    private record Place(long position, int length, long firstLine, boolean isLast) {}

    private final Scratch copy;
    private final List<Place> places = new ArrayList<>();

    /** Copies all the chunks. */
    BackwardChunks(Chunks forward, Scratch copy) throws IOException {
        this.copy = copy;
        Chunk chunk = new Chunk();
        while (forward.next(chunk)) {
            places.add(new Place(copy.size(), chunk.length, chunk.firstLine, chunk.isLast));
            copy.append(chunk.bytes, 0, chunk.length);
        }
    }

    @Override
    public boolean next(Chunk chunk) throws IOException {
        if (places.isEmpty()) {
            return false;
        }
        Place place = places.removeLast();
        if (chunk.bytes.length < place.length()) {
            chunk.bytes = new byte[place.length() + Chunker.CHUNK_BYTES / 16];
        }
        chunk.length = copy.read(place.position(), chunk.bytes, 0, place.length());
        chunk.firstLine = place.firstLine();
        chunk.isLast = place.isLast();
        return true;
    }
}
