package io.kdb.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSearchTest {
    @Test
    void aLongPartIsFoundWhereThePlatformFindsIt() {
        Random random = new Random(1);
        for (int round = 0; round < 2_000; round++) {
            StringBuilder letters = new StringBuilder();
            random.ints(400, 0, 30).forEach(draw -> letters.append(draw == 0 ? 'b' : 'a'));
            String text = letters.toString();
            int start = random.nextInt(300);
            String part =
                    text.substring(start, start + TextSearch.SHORT + random.nextInt(30)) + (round % 2 == 0 ? "a" : "b");
            int from = random.nextInt(text.length());
            assertThat(TextSearch.indexOf(text, part, from)).isEqualTo(text.indexOf(part, from));
        }
    }

    @Test
    void aLongPatternIgnoresCase() {
        LikePattern pattern = new LikePattern("x%" + "Éa".repeat(TextSearch.SHORT) + "%", "", true);
        assertThat(pattern.matches("X-" + "éA".repeat(TextSearch.SHORT))).isTrue();
        assertThat(pattern.matches("X-" + "éA".repeat(TextSearch.SHORT - 1))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            abc 3
            a{100}b{2,50} 150
            (ab){100}(cd){100} 800
            ((a){10}){10} 320
            (a[)]){100} 400
            (a[]){]){100} 400
            (a[[:alpha:])]){100} 400
            (a\\)){100} 400
            (\\Q)))\\E){100} 900
            """)
    void theRepeatsOfARegularExpressionCountAsWrittenOut(String expression, int parts) {
        assertThat(RegexSize.of(expression)).isEqualTo(parts);
    }
}
