package io.kdb.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives tests one {@link Broker} for the whole run, since it takes seconds to start. Each uses topics of its own. */
final class SharedBroker implements ParameterResolver {
    private record Running(Path folder, Broker broker) implements AutoCloseable {
        static Running start() {
            try {
                Path folder = Files.createTempDirectory("kdb-broker");
                return new Running(folder, new Broker(folder));
            } catch (IOException | InterruptedException e) {
                throw new AssertionError("the broker did not start", e);
            }
        }

        @Override
        public void close() throws IOException {
            broker.close();
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType().equals(Broker.class);
    }

    @Override
    public Broker resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Running.class, _ -> Running.start(), Running.class)
                .broker();
    }
}
