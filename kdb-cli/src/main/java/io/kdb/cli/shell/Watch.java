package io.kdb.cli.shell;

import io.kdb.cli.chart.Style;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** {@code \watch}: shows something again and again, until Ctrl-C or an error. */
record Watch(Screen screen, Display display, Interrupt interrupt) {
    /** Something that prints, and returns whether it succeeded. */
    interface Action {
        boolean run() throws IOException;
    }

    /** Each screen is made whole before the last is cleared, so that a slow query leaves no blank one. */
    void repeat(Action action, Duration pause) throws IOException {
        String seconds =
                BigDecimal.valueOf(pause.toMillis(), 3).stripTrailingZeros().toPlainString();
        boolean succeeded;
        do {
            ByteArrayOutputStream frame = new ByteArrayOutputStream();
            display.frame = frame;
            try {
                succeeded = action.run();
            } finally {
                display.frame = null;
            }
            if (interrupt.isRaised()) {
                return;
            }
            screen.clear();
            String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
            display.lines(List.of(screen.styled(Style.FAINT, now + ", every " + seconds + " s until Ctrl-C")));
            frame.writeTo(screen.bytes());
            screen.bytes().flush();
        } while (succeeded && interrupt.sleep(pause));
    }
}
