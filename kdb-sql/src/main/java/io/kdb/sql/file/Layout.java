package io.kdb.sql.file;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.file.source.Text;
import io.kdb.store.schema.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a text is arranged: which columns it has, and how its rows come apart into cells. */
sealed interface Layout extends Heading permits DelimitedLayout, KeyedLayout {
    /** Of a file. A table has its own limit, which is checked once they are known. */
    int MOST_COLUMNS = 1 << 16;

    static SqlException tooWide(String subject, String parts) {
        return new SqlException(
                SqlState.PROGRAM_LIMIT_EXCEEDED,
                subject + " over " + MOST_COLUMNS + " " + parts + ", too many for a table (--max-columns)");
    }

    /** Looks at the start of a text, or if {@code thorough} at as much as can matter. */
    static Layout detect(Text text, LoadOptions options, @Nullable TableSchema existing, boolean thorough)
            throws IOException {
        KeyedLayout keyed =
                options.form().delimiter() == null ? KeyedLayout.detect(text, options, existing, thorough) : null;
        return keyed == null ? DelimitedLayout.detect(text, options) : keyed;
    }

    /** What the user should know of this arrangement. */
    List<String> remarks();

    Chunker chunker(InputStream text);

    Splitter splitter();
}
