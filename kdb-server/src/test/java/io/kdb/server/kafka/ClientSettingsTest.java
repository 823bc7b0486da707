package io.kdb.server.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientSettingsTest {
    @TempDir
    private Path folder;

    @Test
    void theFileOverridesDefaultsAndMayRepeatWhatIsFixed() throws IOException {
        assertThat(read("max.poll.records=5", "isolation.level=read_committed", "bootstrap.servers=other:1")
                        .values())
                .containsEntry("max.poll.records", "5")
                .containsEntry("bootstrap.servers", "given:1")
                .containsEntry("enable.metrics.push", "false")
                .containsEntry("allow.auto.create.topics", "false");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "isolation.level=read_uncommitted",
                "auto.offset.reset=latest",
                "enable.auto.commit=true",
                "enable.metrics.push=true",
                "allow.auto.create.topics=true",
                "interceptor.classes=a.B",
                "group.id=g",
                "max.poll.records=many"
            })
    void refusesByName(String line) {
        assertThatThrownBy(() -> read(line)).hasMessageContainingAll("--kafka-config", line.split("=")[0]);
    }

    @Test
    void aMalformedLoginIsNotQuoted() {
        assertThatThrownBy(() -> read("security.protocol=SASL_SSL", "sasl.jaas.config=m required password=my hunter2;"))
                .hasMessageContaining("sasl.jaas.config")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void aMissingFileIsNamed() {
        assertThatThrownBy(() -> new ClientSettings("given:1", folder.resolve("none")))
                .hasMessageEndingWith("none does not exist");
    }

    private ClientSettings read(String... lines) throws IOException {
        return new ClientSettings("given:1", Files.write(folder.resolve("client.properties"), List.of(lines)));
    }
}
