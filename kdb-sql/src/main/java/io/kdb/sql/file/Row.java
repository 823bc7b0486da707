package io.kdb.sql.file;

import io.kdb.sql.file.cell.ColumnSurvey;
import io.kdb.sql.file.cell.Look;
import io.kdb.sql.file.cell.TimeForm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record of delimited text, of any width, for a closer look than the rows of data get.
 *
 * @param line where it starts
 * @param nextLine the line after its end
 * @param text as the file has it
 */
record Row(long line, long nextLine, List<String> cells, String text) {
    int size() {
        return cells.size();
    }

    /** The number of cells, less empty ones at the end. */
    int reach() {
        int count = size();
        while (count > 0 && cells.get(count - 1).isEmpty()) {
            count--;
        }
        return count;
    }

    /** The number of cells that are not empty. */
    int filled() {
        return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    List<Look> looks(@Nullable TimeForm form) {
        ColumnSurvey survey = new ColumnSurvey(form);
        return cells.stream().map(survey::look).toList();
    }
}
