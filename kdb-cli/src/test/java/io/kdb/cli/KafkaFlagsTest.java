package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaFlagsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --kafka-lines=t                                              | need --kafka BROKERS
            --kafka=localhost:1                                          | needs a topic
            --kafka=localhost --kafka-lines=t                            | HOST:PORT
            --kafka=localhost:1 --kafka-lines=a/b                        | no name of a Kafka topic
            --kafka=localhost:1 --kafka-lines=t --kafka-json=t=u         | named twice
            --kafka=localhost:1 --kafka-lines=t --kafka-partitions=3-1   | ranges such as 0-3,8
            --kafka=localhost:1 --kafka-lines=t --kafka-precision=h      | ns, us, ms or s
            """)
    void badFlagsAreRefusedBeforeTheDatabaseOpens(String flags, String expected, @TempDir Path folder) {
        Run run = Run.of(("serve --db=" + folder + " " + flags).split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(expected);
        assertThat(folder).isEmptyDirectory();
    }
}
