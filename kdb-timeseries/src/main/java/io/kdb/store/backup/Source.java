package io.kdb.store.backup;

import java.nio.file.Path;
import java.util.List;

/** A directory that holds an {@link Image}. Another process may be changing it. */
sealed interface Source permits DatabaseDirectory, BackupDirectory {
    /** The file that every other one depends on. */
    Path root();

    /** Reads the image as it is now. */
    Image image();

    Path pathOf(Image image, DataFile file);

    /** Where the data files are. */
    List<Path> fileDirectories();
}
